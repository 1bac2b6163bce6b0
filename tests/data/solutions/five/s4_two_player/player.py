"""Somebody who plays."""


class Player:
    def __init__(self, name: str) -> None:
        if not name.strip():
            raise ValueError("a name cannot be blank")
        self._name = name.strip()
        self._wins = 0

    @property
    def name(self) -> str:
        return self._name

    @property
    def wins(self) -> int:
        return self._wins

    def record_win(self) -> None:
        self._wins += 1

    def __str__(self) -> str:
        return f"{self.name}: {self.wins}"
