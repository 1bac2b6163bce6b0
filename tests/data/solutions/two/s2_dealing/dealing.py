"""Dealing, sorting and shuffling."""

from random import sample

from ..s1_deck import card_game
from ..s1_deck.card import Card

SUIT_RANK = {"♥": 0, "♣": 1, "♦": 2, "♠": 3}


class EmptyDeckError(IndexError):
    """There are no cards left to deal."""


class CardGame(card_game.CardGame):
    def _store(self, cards: list[Card]) -> list[Card]:
        self._deck_of_cards = cards
        return self.get_deck()

    def deal_card(self) -> Card:
        try:
            return self._deck_of_cards.pop(0)
        except IndexError:
            raise EmptyDeckError("The deck is empty") from None

    def sort_deck_in_number_order(self) -> list[Card]:
        return self._store(sorted(self._deck_of_cards, key=lambda c: c.value))

    def sort_deck_into_suits(self) -> list[Card]:
        ordered = sorted(self._deck_of_cards, key=lambda c: (SUIT_RANK[c.suit], c.value))
        return self._store(ordered)

    def shuffle_deck(self) -> list[Card]:
        return self._store(sample(self._deck_of_cards, len(self._deck_of_cards)))
