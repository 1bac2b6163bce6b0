class Card:
    SUITS = ["♥", "♣", "♦", "♠"]
    SYMBOLS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]

    def __init__(self, suit, symbol):
        if suit not in Card.SUITS:
            raise ValueError("Invalid suit: " + str(suit))
        if symbol not in Card.SYMBOLS:
            raise ValueError("Invalid symbol: " + str(symbol))
        self.__suit = suit
        self.__symbol = symbol
        self.__value = self.__computeValue()

    def __computeValue(self):
        if self.__symbol == "J":
            return 11
        elif self.__symbol == "Q":
            return 12
        elif self.__symbol == "K":
            return 13
        elif self.__symbol == "A":
            return 14
        else:
            return int(self.__symbol)

    # getters
    @property
    def suit(self):
        return self.__suit

    @property
    def symbol(self):
        return self.__symbol

    @property
    def value(self):
        return self.__value

    # like toString
    def __str__(self):
        return self.__symbol + " of " + self.__suit

    def __eq__(self, other):
        if not isinstance(other, Card):
            return False
        return self.suit == other.suit and self.symbol == other.symbol

    def __hash__(self):
        return 31 * hash(self.__suit) + self.__value
