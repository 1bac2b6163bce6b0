from random import shuffle

from stages.s1_deck.card_game import CardGame as BaseGame

ORDER = {"♥": 0, "♣": 1, "♦": 2, "♠": 3}


class EmptyDeckError(IndexError):
    """No cards left."""


class CardGame(BaseGame):
    def deal_card(self):
        try:
            return self._deck_of_cards.pop(0)
        except IndexError:
            raise EmptyDeckError("deck is empty")

    def _arrange(self, key):
        self._deck_of_cards.sort(key=key)
        return self.get_deck()

    def sort_deck_in_number_order(self):
        return self._arrange(lambda c: c.value)

    def sort_deck_into_suits(self):
        return self._arrange(lambda c: (ORDER[c.suit], c.value))

    def shuffle_deck(self):
        shuffle(self._deck_of_cards)
        return self.get_deck()
