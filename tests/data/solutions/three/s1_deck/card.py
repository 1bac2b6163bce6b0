# my card class
class Card:
    SUIT_NAMES = {"♥": "hearts", "♣": "clubs", "♦": "diamonds", "♠": "spades"}
    VALUES = {
        "2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8,
        "9": 9, "10": 10, "J": 11, "Q": 12, "K": 13, "A": 14,
    }

    def __init__(self, suit, symbol):
        # check first
        if not self.is_valid(suit, symbol):
            raise ValueError("invalid card")
        self.__suit = suit
        self.__symbol = symbol
        self.__value = Card.VALUES[symbol]

    def is_valid(self, suit, symbol):
        return suit in list(Card.SUIT_NAMES) and symbol in list(Card.VALUES)

    # getters
    def get_suit(self):
        return self.__suit

    def get_symbol(self):
        return self.__symbol

    def get_value(self):
        return self.__value

    suit = property(get_suit)
    symbol = property(get_symbol)
    value = property(get_value)

    def __str__(self):
        return "{} of {}".format(self.symbol, self.suit)

    def __eq__(self, other):
        return isinstance(other, Card) and str(self) == str(other)

    def __hash__(self):
        return hash(str(self))
