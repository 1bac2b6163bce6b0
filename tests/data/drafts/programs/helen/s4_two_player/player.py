"""Someone who plays, game after game."""


class Player:
    def __init__(self, name):
        tidy_name = name.strip()
        if tidy_name == "":
            raise ValueError("Please give a name")
        self._called = tidy_name
        self._tally = 0

    @property
    def name(self):
        return self._called

    def __str__(self):
        return self._called

    @property
    def wins(self):
        return self._tally

    def record_win(self):
        self._tally = self._tally + 1
