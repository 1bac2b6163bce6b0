"""Someone who plays."""


def tidy_name(text):
    text = text.strip()
    if not text:
        raise ValueError("a player needs a name")
    return text


class Player:
    def __init__(self, name):
        self._name = tidy_name(name)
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
        return f"{self.name}: {self.wins}"
