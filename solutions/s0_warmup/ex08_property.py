"""A value that can be read, but not changed."""


class Rabbit:
    def __init__(self, name: str) -> None:
        self._name = name

    @property
    def name(self) -> str:
        return self._name
