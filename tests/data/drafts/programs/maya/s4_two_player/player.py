"""Someone who plays, game after game."""


class Player:
    def __init__(self, name):
        if name.strip() == "":
            raise ValueError("blank name")
        self._name = name.strip()
        self._won = 0

    @property
    def name(self):
        return self._name

    def __str__(self):
        return self._name

    @property
    def wins(self):
        return self._won

    def record_win(self):
        self._won = self._won + 1
