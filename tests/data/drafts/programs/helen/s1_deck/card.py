"""One playing card."""

SUITS = ("♥", "♣", "♦", "♠")
SYMBOLS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


class Card:
    # A card knows its suit, its face and what it is worth.
    def __init__(self, suit, symbol):
        if suit not in SUITS:
            raise ValueError("Unknown suit")
        elif symbol not in SYMBOLS:
            raise ValueError("Unknown symbol")
        self._the_suit = suit
        self._the_face = symbol
        if symbol == "A":
            self._worth = 14
        elif symbol == "K":
            self._worth = 13
        elif symbol == "Q":
            self._worth = 12
        elif symbol == "J":
            self._worth = 11
        else:
            self._worth = int(symbol)

    @property
    def suit(self):
        return self._the_suit

    @property
    def symbol(self):
        return self._the_face

    @property
    def value(self):
        return self._worth

    def __str__(self):
        return f"the {self._the_face} of {self._the_suit}"

    def __eq__(self, other):
        if not isinstance(other, Card):
            return False
        if self.suit == other.suit and self.symbol == other.symbol:
            return True
        else:
            return False

    def __hash__(self):
        return self._worth * 10 + SUITS.index(self._the_suit)
