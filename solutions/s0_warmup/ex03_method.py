"""A method that changes its object."""


class Bowl:
    def __init__(self) -> None:
        self.biscuits = 0

    def fill(self, count: int) -> None:
        self.biscuits += count
