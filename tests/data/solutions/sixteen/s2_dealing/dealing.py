from random import shuffle

from stages.s1_deck import card_game

SUIT_RANK = {"♥": 0, "♣": 1, "♦": 2, "♠": 3}


class EmptyDeckError(IndexError):
    """There is nothing to deal."""


class CardGame(card_game.CardGame):
    def deal_card(self):
        try:
            return self._deck_of_cards.pop(0)
        except IndexError:
            raise EmptyDeckError("the deck is empty")

    def _arrange(self, rule):
        self._deck_of_cards = sorted(self._deck_of_cards, key=rule)
        return self.get_deck()

    def sort_deck_in_number_order(self):
        return self._arrange(lambda c: c.value)

    def sort_deck_into_suits(self):
        return self._arrange(lambda c: (SUIT_RANK[c.suit], c.value))

    def shuffle_deck(self):
        shuffle(self._deck_of_cards)
        return list(self._deck_of_cards)
