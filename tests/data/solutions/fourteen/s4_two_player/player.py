class Player:
    def __init__(self, name):
        blank = True
        for letter in name:
            if not letter.isspace():
                blank = False
        if blank:
            raise ValueError("blank name")
        self.__name = name.strip()
        self.__wins = 0

    @property
    def name(self):
        return self.__name

    @property
    def wins(self):
        return self.__wins

    def record_win(self):
        self.__wins += 1

    def __str__(self):
        return "Player " + self.__name
