"""One playing card."""

HEARTS, CLUBS, DIAMONDS, SPADES = "♥", "♣", "♦", "♠"
SUITS = (HEARTS, CLUBS, DIAMONDS, SPADES)
NUMBERS = tuple(str(n) for n in range(2, 11))
PICTURES = ("J", "Q", "K", "A")
SYMBOLS = NUMBERS + PICTURES
LOWEST_VALUE = 2


def check_one_of(thing, allowed):
    if thing not in allowed:
        raise ValueError(f"{thing!r} is not one of {allowed}")
    return thing


def value_of(symbol):
    return SYMBOLS.index(symbol) + LOWEST_VALUE


class Card:
    def __init__(self, suit, symbol):
        self._suit = check_one_of(suit, SUITS)
        self._symbol = check_one_of(symbol, SYMBOLS)

    @property
    def suit(self):
        return self._suit

    @property
    def symbol(self):
        return self._symbol

    @property
    def value(self):
        return value_of(self._symbol)

    def _identity(self):
        return (self._suit, self._symbol)

    def __eq__(self, other):
        return isinstance(other, Card) and self._identity() == other._identity()

    def __hash__(self):
        return hash(self._identity())

    def __str__(self):
        return f"{self.symbol}{self.suit}"
