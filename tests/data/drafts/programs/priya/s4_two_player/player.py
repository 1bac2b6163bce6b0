"""Someone who plays, game after game."""


class Player:
    def __init__(self, name):
        name = name.strip()
        if not name:
            raise ValueError("Name can't be blank")
        self._playerName = name
        self._winCount = 0

    @property
    def name(self):
        return self._playerName

    def __str__(self):
        return "{} ({} wins)".format(self.name, self.wins)

    @property
    def wins(self):
        return self._winCount

    def record_win(self):
        self._winCount += 1
