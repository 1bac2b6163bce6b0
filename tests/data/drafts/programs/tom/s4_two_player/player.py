"""Someone who plays, game after game."""


class Player:
    def __init__(self, name):
        self.__n = name.strip()
        if len(self.__n) == 0:
            raise ValueError("need a name")
        self.__w = 0

    @property
    def name(self):
        return self.__n

    def __str__(self):
        return f"player {self.__n}"

    @property
    def wins(self):
        return self.__w

    def record_win(self):
        self.__w += 1
