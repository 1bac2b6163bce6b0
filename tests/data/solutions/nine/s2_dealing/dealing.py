import random

from ..s1_deck import card_game


class EmptyDeckError(IndexError):
    """There is no card left to deal."""


class CardGame(card_game.CardGame):
    def deal_card(self):
        if len(self._deck_of_cards) == 0:
            raise EmptyDeckError("The deck is empty")
        topCard = self._deck_of_cards[0]
        del self._deck_of_cards[0]
        return topCard

    def __swap(self, i, j):
        temp = self._deck_of_cards[i]
        self._deck_of_cards[i] = self._deck_of_cards[j]
        self._deck_of_cards[j] = temp

    def sort_deck_in_number_order(self):
        # bubble sort
        n = len(self._deck_of_cards)
        for i in range(n):
            for j in range(n - i - 1):
                if self._deck_of_cards[j].value > self._deck_of_cards[j + 1].value:
                    self.__swap(j, j + 1)
        return self.get_deck()

    def sort_deck_into_suits(self):
        self.sort_deck_in_number_order()
        sortedCards = []
        for suit in ["♥", "♣", "♦", "♠"]:
            for card in self._deck_of_cards:
                if card.suit == suit:
                    sortedCards.append(card)
        self._deck_of_cards = sortedCards
        return self.get_deck()

    def shuffle_deck(self):
        for i in range(len(self._deck_of_cards) - 1, 0, -1):
            j = random.randint(0, i)
            self.__swap(i, j)
        return self.get_deck()
