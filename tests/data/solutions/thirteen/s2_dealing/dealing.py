import random

from ..s1_deck import card_game

SUIT_ORDER = {"♥": 0, "♣": 1, "♦": 2, "♠": 3}


class EmptyDeckError(IndexError):
    pass


class CardGame(card_game.CardGame):
    def _cards_left(self):
        return len(self._deck_of_cards)

    def _check_not_empty(self):
        if self._cards_left() == 0:
            raise EmptyDeckError("No cards left")

    def _store(self, new_order):
        self._deck_of_cards = new_order
        return self.get_deck()

    def _number_key(self, card):
        return card.value

    def _suit_key(self, card):
        suit_place = SUIT_ORDER[card.suit]
        return suit_place * 100 + card.value

    def deal_card(self):
        self._check_not_empty()
        top_card = self._deck_of_cards.pop(0)
        return top_card

    def sort_deck_in_number_order(self):
        by_number = sorted(self._deck_of_cards, key=self._number_key)
        return self._store(by_number)

    def sort_deck_into_suits(self):
        by_suit = sorted(self._deck_of_cards, key=self._suit_key)
        return self._store(by_suit)

    def shuffle_deck(self):
        mixed = self.get_deck()
        random.shuffle(mixed)
        return self._store(mixed)
