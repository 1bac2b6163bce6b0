class Player:
    def __init__(self, name):
        cleanName = name.strip()
        if len(cleanName) == 0:
            raise ValueError("empty name")
        self._playerName = cleanName
        self._score = 0

    def get_name(self):
        return self._playerName

    def get_wins(self):
        return self._score

    name = property(get_name)
    wins = property(get_wins)

    def record_win(self):
        self._score += 1

    def __str__(self):
        return "Player {}".format(self._playerName)
