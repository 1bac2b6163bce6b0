SUITS = ["♥", "♣", "♦", "♠"]
SYMBOLS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


class Card:
    def __init__(self, suit, symbol):
        if suit not in SUITS:
            raise ValueError("bad suit")
        if symbol not in SYMBOLS:
            raise ValueError("bad symbol")
        self._suit = suit
        self._symbol = symbol

    @property
    def suit(self):
        return self._suit

    @property
    def symbol(self):
        return self._symbol

    @property
    def value(self):
        if self._symbol == "J":
            return 11
        elif self._symbol == "Q":
            return 12
        elif self._symbol == "K":
            return 13
        elif self._symbol == "A":
            return 14
        else:
            return int(self._symbol)

    def __str__(self):
        return self._symbol + self._suit

    def __eq__(self, other):
        if not isinstance(other, Card):
            return False
        return self.suit == other.suit and self.symbol == other.symbol

    def __hash__(self):
        return hash((self._suit, self._symbol))
