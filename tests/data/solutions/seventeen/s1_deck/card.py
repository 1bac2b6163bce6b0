SUITS = ["♥", "♣", "♦", "♠"]
SYMBOLS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


class Card:
    def __init__(self, suit, symbol):
        if suit not in SUITS:
            raise ValueError("bad suit")
        if symbol not in SYMBOLS:
            raise ValueError("bad symbol")
        self.__suit = suit
        self.__symbol = symbol

    @property
    def suit(self):
        return self.__suit

    @property
    def symbol(self):
        return self.__symbol

    @property
    def value(self):
        if self.__symbol == "A":
            return 14
        elif self.__symbol == "K":
            return 13
        elif self.__symbol == "Q":
            return 12
        elif self.__symbol == "J":
            return 11
        else:
            return int(self.__symbol)

    def __str__(self):
        return self.symbol + " of " + self.suit

    def __eq__(self, other):
        if not isinstance(other, Card):
            return False
        return self.suit == other.suit and self.symbol == other.symbol

    def __hash__(self):
        return hash(self.suit + self.symbol)
