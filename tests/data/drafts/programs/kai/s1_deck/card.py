"""One playing card."""

SUITS = ("♥", "♣", "♦", "♠")
SYMBOLS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


class Card:
    def __init__(self, suit, symbol):
        if (suit not in SUITS) or (symbol not in SYMBOLS):
            raise ValueError("nope")
        self._s1 = suit
        self._s2 = symbol

    @property
    def suit(self):
        return self._s1

    @property
    def symbol(self):
        return self._s2

    @property
    def value(self):
        if self._s2.isdigit():
            return int(self._s2)
        return 11 + "JQKA".index(self._s2)

    def __str__(self):
        return "[" + self._s2 + self._s1 + "]"

    def __eq__(self, other):
        try:
            return (self._s1, self._s2) == (other._s1, other._s2)
        except AttributeError:
            return False

    def __hash__(self):
        return hash((self._s1, self._s2))
