"""Someone who plays, game after game."""


class Player:
    def __init__(self, name):
        if not name.strip():
            raise ValueError("who?")
        self._info = {"name": name.strip(), "wins": 0}

    @property
    def name(self):
        return self._info["name"]

    def __str__(self):
        return self.name + ": " + str(self.wins)

    @property
    def wins(self):
        return self._info["wins"]

    def record_win(self):
        self._info["wins"] += 1
