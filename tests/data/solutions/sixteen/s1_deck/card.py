"""One playing card."""


class Card:
    SUITS = ("♥", "♣", "♦", "♠")
    POINTS = {
        "2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8,
        "9": 9, "10": 10, "J": 11, "Q": 12, "K": 13, "A": 14,
    }

    def __init__(self, suit: str, symbol: str):
        if suit not in Card.SUITS or symbol not in Card.POINTS:
            raise ValueError(f"no such card: {symbol}{suit}")
        self._suit = suit
        self._symbol = symbol
        self._value = Card.POINTS[symbol]

    @property
    def suit(self):
        return self._suit

    @property
    def symbol(self):
        return self._symbol

    @property
    def value(self):
        return self._value

    def _key(self):
        return (self._suit, self._symbol)

    def __eq__(self, other):
        if not isinstance(other, Card):
            return NotImplemented
        return self._key() == other._key()

    def __hash__(self):
        return hash(self._key())

    def __str__(self):
        return f"[{self._symbol}{self._suit}]"
