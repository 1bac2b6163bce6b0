ALL_SUITS = ["♥", "♣", "♦", "♠"]
ALL_SYMBOLS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


class Card:
    def __init__(self, suit, symbol):
        # check the inputs first
        if suit not in ALL_SUITS:
            raise ValueError("That is not a real suit")
        if symbol not in ALL_SYMBOLS:
            raise ValueError("That is not a real symbol")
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
            number = 11
        elif self.__symbol == "Q":
            number = 12
        elif self.__symbol == "K":
            number = 13
        elif self.__symbol == "A":
            number = 14
        else:
            number = int(self.__symbol)
        return number

    def __str__(self):
        text = self.__symbol + " of " + self.__suit
        return text

    def __eq__(self, other_card):
        if not isinstance(other_card, Card):
            return False
        if self.suit == other_card.suit and self.symbol == other_card.symbol:
            return True
        else:
            return False

    def __hash__(self):
        return hash(self.__symbol + self.__suit)
