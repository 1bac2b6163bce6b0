"""Dealing, sorting and shuffling."""

from random import shuffle

from ..s1_deck import card_game

TOP = 0
SUIT_RANK = {"♥": 0, "♣": 1, "♦": 2, "♠": 3}


class EmptyDeckError(IndexError):
    """There is no card left to deal."""


def by_value(card):
    return card.value


def by_suit(card):
    return (SUIT_RANK[card.suit], card.value)


class CardGame(card_game.CardGame):
    def deal_card(self):
        try:
            return self._deck_of_cards.pop(TOP)
        except IndexError:
            raise EmptyDeckError("no cards left")

    def _sort_with(self, key):
        self._deck_of_cards = sorted(self._deck_of_cards, key=key)
        return self.get_deck()

    def sort_deck_in_number_order(self):
        return self._sort_with(by_value)

    def sort_deck_into_suits(self):
        return self._sort_with(by_suit)

    def shuffle_deck(self):
        shuffle(self._deck_of_cards)
        return self.get_deck()
