"""Dealing, sorting and shuffling."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

import random

from ..s1_deck import card_game
from ..s1_deck.card import Card

SUIT_ORDER = ("♥", "♣", "♦", "♠")


class EmptyDeckError(IndexError):
    pass


def num(c):
    return c.value


def suitnum(c):
    return [SUIT_ORDER.index(c.suit), c.value]


class CardGame(card_game.CardGame):
    def deal_card(self):
        if len(self._deck_of_cards):
            return self._deck_of_cards.pop(0)
        raise EmptyDeckError

    def sort_deck_in_number_order(self):
        self._deck_of_cards = sorted(self.get_deck(), key=num)
        return self.get_deck()

    def sort_deck_into_suits(self):
        self._deck_of_cards = sorted(self.get_deck(), key=suitnum)
        return self.get_deck()

    def shuffle_deck(self):
        random.shuffle(self._deck_of_cards)
        return self.get_deck()
