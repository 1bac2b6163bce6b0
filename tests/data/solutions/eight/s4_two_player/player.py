class Player:
    def __init__(self, name):
        if not name.strip():
            raise ValueError("blank name")
        self._name, self._wins = name.strip(), 0

    @property
    def name(self):
        return self._name

    @property
    def wins(self):
        return self._wins

    def record_win(self):
        self._wins += 1

    def __str__(self):
        return f"{self.name} ({self.wins})"
