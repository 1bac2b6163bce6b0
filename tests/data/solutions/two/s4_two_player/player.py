"""Someone at the table."""


class Player:
    def __init__(self, name: str) -> None:
        if not name.strip():
            raise ValueError("A player needs a name")
        self.__name = name.strip()
        self.__wins = 0

    @property
    def name(self) -> str:
        return self.__name

    @property
    def wins(self) -> int:
        return self.__wins

    def record_win(self) -> None:
        self.__wins += 1

    def __str__(self) -> str:
        return f"{self.name}"
