class Player(object):
    def __init__(self, name):
        self._playerName = self._clean(name)
        self._winCount = 0

    @staticmethod
    def _clean(text):
        trimmed = text.strip()
        if len(trimmed) < 1:
            raise ValueError('empty name')
        return trimmed

    def getName(self):
        return self._playerName

    def getWins(self):
        return self._winCount

    name = property(getName)
    wins = property(getWins)

    def record_win(self):
        self._winCount += 1

    def __str__(self):
        return 'Player %s' % self._playerName
