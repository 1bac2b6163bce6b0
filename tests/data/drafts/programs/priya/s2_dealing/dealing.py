"""Dealing, sorting and shuffling."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

import random

from ..s1_deck import card_game
from ..s1_deck.card import Card

SUIT_ORDER = ("♥", "♣", "♦", "♠")


class EmptyDeckError(IndexError):
    """There is no card left to deal."""


class CardGame(card_game.CardGame):
    def deal_card(self):
        if not self._deck_of_cards:
            raise EmptyDeckError("The deck is empty")
        topCard = self._deck_of_cards[0]
        self._deck_of_cards = self._deck_of_cards[1:]
        return topCard

    def sort_deck_in_number_order(self):
        inOrder = []
        for number in range(2, 15):
            for card in self._deck_of_cards:
                if card.value == number:
                    inOrder.append(card)
        self._deck_of_cards = inOrder
        return self.get_deck()

    def sort_deck_into_suits(self):
        self._deck_of_cards.sort(key=lambda card: (SUIT_ORDER.index(card.suit), card.value))
        return self.get_deck()

    def shuffle_deck(self):
        random.shuffle(self._deck_of_cards)
        return self.get_deck()
