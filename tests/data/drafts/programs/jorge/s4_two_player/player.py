"""Someone who plays, game after game."""


class Player:
    def __init__(self, name):
        if name == "" or name.isspace():
            raise ValueError("blank")
        self._nm = name.strip()
        self._score = 0

    @property
    def name(self):
        return self._nm

    def __str__(self):
        return self._nm

    @property
    def wins(self):
        return self._score

    def record_win(self):
        self._score += 1
