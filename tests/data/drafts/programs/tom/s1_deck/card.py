"""One playing card."""

SUITS = ("♥", "♣", "♦", "♠")
SYMBOLS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


class Card:
    def __init__(self, suit, symbol):
        if not suit in SUITS:
            raise ValueError(suit)
        if not symbol in SYMBOLS:
            raise ValueError(symbol)
        self.__s = suit
        self.__f = symbol

    @property
    def suit(self):
        return self.__s

    @property
    def symbol(self):
        return self.__f

    @property
    def value(self):
        pics = {"J": 11, "Q": 12, "K": 13, "A": 14}
        if self.__f in pics:
            return pics[self.__f]
        return int(self.__f)

    def __str__(self):
        return f"{self.__f} of {self.__s}"

    def __eq__(self, other):
        return isinstance(other, Card) and str(self) == str(other)

    def __hash__(self):
        return hash(str(self))
