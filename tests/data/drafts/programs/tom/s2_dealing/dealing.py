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
        if self._deck_of_cards == []:
            raise EmptyDeckError()
        top = self._deck_of_cards[0]
        del self._deck_of_cards[0]
        return top

    def sort_deck_in_number_order(self):
        self._deck_of_cards = sorted(self._deck_of_cards, key=lambda x: x.value)
        return self.get_deck()

    def sort_deck_into_suits(self):
        new = []
        self.sort_deck_in_number_order()
        for s in SUIT_ORDER:
            for x in self._deck_of_cards:
                if x.suit == s:
                    new.append(x)
        self._deck_of_cards = new
        return self.get_deck()

    def shuffle_deck(self):
        random.shuffle(self._deck_of_cards)
        return self.get_deck()
