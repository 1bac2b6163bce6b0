"""One playing card."""


class Card:
    ALL_SUITS = ("♥", "♣", "♦", "♠")
    RANKS = {
        "2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8,
        "9": 9, "10": 10, "J": 11, "Q": 12, "K": 13, "A": 14,
    }

    def __init__(self, suit, symbol):
        # check first, store afterwards
        if suit not in Card.ALL_SUITS or symbol not in Card.RANKS:
            raise ValueError(f"No such card: {symbol}{suit}")
        self._suit = suit
        self._symbol = symbol
        self._value = Card.RANKS[symbol]

    @property
    def suit(self):
        return self._suit

    @property
    def symbol(self):
        return self._symbol

    @property
    def value(self):
        return self._value

    def _pair(self):
        return (self._suit, self._symbol)

    def __eq__(self, other):
        return isinstance(other, Card) and self._pair() == other._pair()

    def __hash__(self):
        return hash(self._pair())

    def __str__(self):
        return "{}{}".format(self._symbol, self._suit)
