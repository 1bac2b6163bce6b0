"""Dealing, sorting and shuffling."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

import random

from ..s1_deck import card_game
from ..s1_deck.card import Card

SUIT_ORDER = ("♥", "♣", "♦", "♠")


class EmptyDeckError(IndexError):
    """There is no card left to deal."""


class CardGame(card_game.CardGame):
    def worth_of(self, card):
        return card.value

    def deal_card(self):
        if len(self._deck_of_cards) < 1:
            raise EmptyDeckError("Nothing to deal")
        dealt = self._deck_of_cards.pop(0)
        return dealt

    def sort_deck_in_number_order(self):
        self._deck_of_cards = sorted(self._deck_of_cards, key=self.worth_of)
        return self.get_deck()

    def sort_deck_into_suits(self):
        tidy = []
        for suit in SUIT_ORDER:
            heap = [card for card in self._deck_of_cards if card.suit == suit]
            heap.sort(key=self.worth_of)
            tidy.extend(heap)
        self._deck_of_cards = tidy
        return self.get_deck()

    def shuffle_deck(self):
        mixed = []
        while len(self._deck_of_cards) > 0:
            place = random.randint(0, len(self._deck_of_cards) - 1)
            mixed.append(self._deck_of_cards.pop(place))
        self._deck_of_cards = mixed
        return self.get_deck()
