"""An object that refuses to be made wrong."""


class Cage:
    def __init__(self, size: int) -> None:
        if size < 1:
            raise ValueError("a cage needs room for at least 1 animal")
        self.size = size
