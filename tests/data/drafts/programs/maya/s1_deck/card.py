"""One playing card."""

SUITS = ("♥", "♣", "♦", "♠")
SYMBOLS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


class Card:
    def __init__(self, suit, symbol):
        # check first
        if suit not in SUITS or symbol not in SYMBOLS:
            raise ValueError("not a real card")
        self._my_suit = suit
        self._my_symbol = symbol

    @property
    def suit(self):
        return self._my_suit

    @property
    def symbol(self):
        return self._my_symbol

    @property
    def value(self):
        return SYMBOLS.index(self._my_symbol) + 2

    def __str__(self):
        return self._my_symbol + self._my_suit

    def __eq__(self, other):
        if not isinstance(other, Card):
            return False
        return self.suit == other.suit and self.symbol == other.symbol

    def __hash__(self):
        return hash((self.suit, self.symbol))
