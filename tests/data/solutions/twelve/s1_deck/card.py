"""One playing card."""

SUITS = ("\u2665", "\u2663", "\u2666", "\u2660")
RANKS = {
    "2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8, "9": 9, "10": 10,
    "J": 11, "Q": 12, "K": 13, "A": 14,
}


class Card:
    """A card that cannot be changed once it is made."""

    def __init__(self, suit: str, symbol: str):
        if suit not in SUITS or symbol not in RANKS:
            raise ValueError(f"no such card: {symbol}{suit}")
        self._suit, self._symbol = suit, symbol
        self._value = RANKS[symbol]

    @property
    def suit(self) -> str:
        return self._suit

    @property
    def symbol(self) -> str:
        return self._symbol

    @property
    def value(self) -> int:
        return self._value

    def _key(self):
        return (self._suit, self._symbol)

    def __eq__(self, other):
        return isinstance(other, Card) and self._key() == other._key()

    def __hash__(self):
        return hash(self._key())

    def __str__(self):
        return f"[{self.symbol}{self.suit}]"
