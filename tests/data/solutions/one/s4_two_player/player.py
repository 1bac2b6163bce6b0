class Player:
    def __init__(self, name):
        name = name.strip()
        if name == "":
            raise ValueError("name is blank")
        self._name = name
        self._wins = 0

    @property
    def name(self):
        return self._name

    @property
    def wins(self):
        return self._wins

    def record_win(self):
        self._wins = self._wins + 1

    def __str__(self):
        return self._name + " (" + str(self._wins) + " wins)"
