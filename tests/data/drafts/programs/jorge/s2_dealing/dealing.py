"""Dealing, sorting and shuffling."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

import random

from ..s1_deck import card_game
from ..s1_deck.card import Card

SUIT_ORDER = ("♥", "♣", "♦", "♠")


class EmptyDeckError(IndexError):
    pass


class CardGame(card_game.CardGame):
    def deal_card(self):
        try:
            return self._deck_of_cards.pop(0)
        except IndexError:
            raise EmptyDeckError("empty")

    def sort_deck_in_number_order(self):
        # bubble sort from class
        d = self._deck_of_cards
        for i in range(len(d)):
            for j in range(len(d) - 1):
                if d[j].value > d[j + 1].value:
                    d[j], d[j + 1] = d[j + 1], d[j]
        return self.get_deck()

    def sort_deck_into_suits(self):
        self.sort_deck_in_number_order()
        self._deck_of_cards.sort(key=lambda k: SUIT_ORDER.index(k.suit))
        return self.get_deck()

    def shuffle_deck(self):
        self._deck_of_cards = random.sample(self._deck_of_cards, len(self._deck_of_cards))
        return self.get_deck()
