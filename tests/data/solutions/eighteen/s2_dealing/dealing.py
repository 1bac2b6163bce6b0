"""Dealing, sorting and shuffling."""

from random import randint

from ..s1_deck import card_game

SUIT_PLACE = {"♥": 0, "♣": 1, "♦": 2, "♠": 3}


class EmptyDeckError(IndexError):
    """There is nothing to deal."""


class CardGame(card_game.CardGame):
    def deal_card(self):
        try:
            return self._deck_of_cards.pop(0)
        except IndexError:
            raise EmptyDeckError("The deck is empty")

    def sort_deck_in_number_order(self):
        self._deck_of_cards = sorted(self._deck_of_cards, key=lambda c: c.value)
        return list(self._deck_of_cards)

    def sort_deck_into_suits(self):
        self._deck_of_cards.sort(key=lambda c: (SUIT_PLACE[c.suit], c.value))
        return self.get_deck()

    def shuffle_deck(self):
        deck = self._deck_of_cards
        for i in range(len(deck) - 1, 0, -1):
            j = randint(0, i)
            deck[i], deck[j] = deck[j], deck[i]
        return self.get_deck()
