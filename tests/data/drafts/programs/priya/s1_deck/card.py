"""One playing card."""

SUITS = ("♥", "♣", "♦", "♠")
SYMBOLS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


class Card:
    def __init__(self, suit, symbol):
        ok = suit in SUITS and symbol in SYMBOLS
        if ok == False:
            raise ValueError("That card does not exist")
        self._cardSuit = suit
        self._cardSymbol = symbol

    @property
    def suit(self):
        return self._cardSuit

    @property
    def symbol(self):
        return self._cardSymbol

    @property
    def value(self):
        # count up from two until we find it
        number = 2
        for each in SYMBOLS:
            if each == self._cardSymbol:
                return number
            number = number + 1

    def __str__(self):
        return "{} {}".format(self.symbol, self.suit)

    def __eq__(self, other):
        if type(other) != Card:
            return False
        sameSuit = self.suit == other.suit
        sameSymbol = self.symbol == other.symbol
        return sameSuit and sameSymbol

    def __hash__(self):
        return hash(self.suit + self.symbol)
