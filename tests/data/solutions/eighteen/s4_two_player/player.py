"""Somebody who plays."""


class Player:
    def __init__(self, name):
        if not name.strip():
            raise ValueError("A player needs a name")
        self.__name = name.strip()
        self.__score = 0

    @property
    def name(self):
        return self.__name

    @property
    def wins(self):
        return self.__score

    def record_win(self):
        self.__score += 1

    def __str__(self):
        return f"{self.name}: {self.wins}"
