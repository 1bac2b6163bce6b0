SUITS = ["♥", "♣", "♦", "♠"]
SYMBOLS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
LOWEST_VALUE = 2


class Card:
    def __init__(self, suit, symbol):
        self._check_suit(suit)
        self._check_symbol(symbol)
        self._suit = suit
        self._symbol = symbol

    def _check_suit(self, suit):
        is_known = suit in SUITS
        if not is_known:
            raise ValueError("That is not a suit")

    def _check_symbol(self, symbol):
        is_known = symbol in SYMBOLS
        if not is_known:
            raise ValueError("That is not a symbol")

    def _key(self):
        key = (self._suit, self._symbol)
        return key

    @property
    def suit(self):
        return self._suit

    @property
    def symbol(self):
        return self._symbol

    @property
    def value(self):
        position = SYMBOLS.index(self._symbol)
        return position + LOWEST_VALUE

    def __str__(self):
        text = self._symbol + self._suit
        return text

    def __eq__(self, other):
        if not isinstance(other, Card):
            return False
        mine = self._key()
        theirs = other._key()
        return mine == theirs

    def __hash__(self):
        return hash(self._key())
