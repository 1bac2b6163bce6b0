class Card(object):
    ALL_SUITS = ('\u2665', '\u2663', '\u2666', '\u2660')
    RANKS = '2 3 4 5 6 7 8 9 10 J Q K A'.split()

    def __init__(self, suit, symbol):
        self._validate(suit, Card.ALL_SUITS)
        self._validate(symbol, Card.RANKS)
        self._mySuit = suit
        self._mySymbol = symbol
        self._myValue = Card.RANKS.index(symbol) + 2

    @staticmethod
    def _validate(thing, choices):
        if thing not in choices:
            raise ValueError('{} is not allowed'.format(thing))

    def getSuit(self):
        return self._mySuit

    def getSymbol(self):
        return self._mySymbol

    def getValue(self):
        return self._myValue

    suit = property(getSuit)
    symbol = property(getSymbol)
    value = property(getValue)

    def _key(self):
        return (self._mySuit, self._mySymbol)

    def __eq__(self, other):
        return isinstance(other, Card) and self._key() == other._key()

    def __hash__(self):
        return hash(self._key())

    def __str__(self):
        return '[{} {}]'.format(self._mySymbol, self._mySuit)
