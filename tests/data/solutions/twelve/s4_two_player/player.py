"""Somebody who plays."""


class Player:
    def __init__(self, name: str):
        if not name.strip():
            raise ValueError("name is blank")
        self._name = name.strip()
        self._wins = 0

    @property
    def name(self) -> str:
        return self._name

    @property
    def wins(self) -> int:
        return self._wins

    def record_win(self):
        self._wins += 1

    def __str__(self):
        return f"{self.name}: {self.wins}"
