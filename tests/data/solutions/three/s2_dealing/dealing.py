import random

from ..s1_deck import card_game


class EmptyDeckError(IndexError):
    """There are no cards left to deal."""


class CardGame(card_game.CardGame):
    def deal_card(self):
        if not self._deck_of_cards:
            raise EmptyDeckError()
        topCard = self._deck_of_cards[0]
        del self._deck_of_cards[0]
        return topCard

    def sort_deck_in_number_order(self):
        # bubble sort
        deck = self._deck_of_cards
        for i in range(len(deck)):
            for j in range(len(deck) - 1):
                if deck[j].value > deck[j + 1].value:
                    deck[j], deck[j + 1] = deck[j + 1], deck[j]
        return deck[:]

    def position(self, card):
        return "♥♣♦♠".index(card.suit) * 100 + card.value

    def sort_deck_into_suits(self):
        self._deck_of_cards.sort(key=self.position)
        return self._deck_of_cards[:]

    def shuffle_deck(self):
        # pull cards out at random
        mixed = []
        while len(self._deck_of_cards) > 0:
            pick = random.randint(0, len(self._deck_of_cards) - 1)
            mixed.append(self._deck_of_cards.pop(pick))
        self._deck_of_cards = mixed
        return mixed[:]
