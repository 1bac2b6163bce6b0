class Player:
    """Somebody playing Snap."""

    def __init__(self, name: str):
        if not name.strip():
            raise ValueError("a player needs a name")
        self._name = name.strip()
        self._wins = 0

    @property
    def name(self):
        return self._name

    @property
    def wins(self):
        return self._wins

    def record_win(self):
        self._wins += 1

    def __str__(self):
        return f"{self._name}: {self._wins}"
