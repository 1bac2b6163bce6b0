class Player:
    def __init__(self, name):
        tidy_name = self._tidy(name)
        self._check(tidy_name)
        self._name = tidy_name
        self._wins = 0

    def _tidy(self, text):
        trimmed = text.strip()
        return trimmed

    def _check(self, text):
        if len(text) == 0:
            raise ValueError("A player needs a name")

    @property
    def name(self):
        return self._name

    @property
    def wins(self):
        return self._wins

    def record_win(self):
        new_total = self._wins + 1
        self._wins = new_total

    def __str__(self):
        return f"{self._name} ({self._wins} wins)"
