"""An object that says how it is printed."""


class Fish:
    def __init__(self, name: str) -> None:
        self.name = name

    def __str__(self) -> str:
        return f"{self.name} the fish"
