"""One playing card."""

SUITS = ("♥", "♣", "♦", "♠")
SYMBOLS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


POINTS = dict(zip(SYMBOLS, range(2, 15)))


class Card:
    def __init__(self, suit, symbol):
        if suit in SUITS and symbol in SYMBOLS:
            self._data = (suit, symbol)
        else:
            raise ValueError("bad card")

    @property
    def suit(self):
        return self._data[0]

    @property
    def symbol(self):
        return self._data[1]

    @property
    def value(self):
        return POINTS[self._data[1]]

    def __str__(self):
        return self._data[1] + self._data[0]

    def __eq__(self, other):
        if isinstance(other, Card):
            return self._data == other._data
        return False

    def __hash__(self):
        return hash(self._data)
