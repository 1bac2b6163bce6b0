FACES = {"J": 11, "Q": 12, "K": 13, "A": 14}
NUMBERS = ("2", "3", "4", "5", "6", "7", "8", "9", "10")


class Card:
    def __init__(self, suit, symbol):
        ok = True
        if suit not in ("♥", "♣", "♦", "♠"):
            ok = False
        if symbol not in NUMBERS and symbol not in tuple(FACES):
            ok = False
        if not ok:
            raise ValueError("bad card")
        self.__suit = suit
        self.__symbol = symbol
        try:
            self.__value = int(symbol)
        except ValueError:
            self.__value = FACES[symbol]

    @property
    def suit(self):
        return self.__suit

    @property
    def symbol(self):
        return self.__symbol

    @property
    def value(self):
        return self.__value

    def __str__(self):
        return "%s of %s" % (self.symbol, self.suit)

    def __eq__(self, other):
        same = True
        try:
            if self.suit != other.suit:
                same = False
            if self.symbol != other.symbol:
                same = False
        except AttributeError:
            same = False
        return same

    def __hash__(self):
        return hash(self.suit + self.symbol)
