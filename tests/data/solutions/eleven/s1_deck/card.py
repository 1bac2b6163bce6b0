# Stage 1 - a single playing card

ALL_SUITS = ["♥", "♣", "♦", "♠"]
ALL_SYMBOLS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


class Card:
    def __init__(self, suit, symbol):
        if suit not in ALL_SUITS:
            raise ValueError("That is not a suit: " + str(suit))
        if symbol not in ALL_SYMBOLS:
            raise ValueError("That is not a symbol: " + str(symbol))
        self.__suit = suit
        self.__symbol = symbol

    @property
    def suit(self):
        return self.__suit

    @property
    def symbol(self):
        return self.__symbol

    @property
    def value(self):
        if self.__symbol == "J":
            points = 11
        elif self.__symbol == "Q":
            points = 12
        elif self.__symbol == "K":
            points = 13
        elif self.__symbol == "A":
            points = 14
        else:
            points = int(self.__symbol)
        return points

    def __str__(self):
        return self.__symbol + " of " + self.__suit

    def __eq__(self, other):
        if not isinstance(other, Card):
            return False
        same_suit = self.suit == other.suit
        same_symbol = self.symbol == other.symbol
        return same_suit and same_symbol

    def __hash__(self):
        return hash(self.__symbol + self.__suit)
