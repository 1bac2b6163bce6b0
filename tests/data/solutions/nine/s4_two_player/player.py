class Player:
    def __init__(self, name):
        trimmed = name.strip()
        if len(trimmed) == 0:
            raise ValueError("Name cannot be blank")
        self.__name = trimmed
        self.__wins = 0

    @property
    def name(self):
        return self.__name

    @property
    def wins(self):
        return self.__wins

    def record_win(self):
        self.__wins = self.__wins + 1

    def __str__(self):
        return self.__name + " (" + str(self.__wins) + " wins)"
