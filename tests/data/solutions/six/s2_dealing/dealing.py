import random

from stages.s1_deck import card_game


class EmptyDeckError(IndexError):
    """There are no cards left to deal."""


class CardGame(card_game.CardGame):
    SUIT_ORDER = '♥♣♦♠'

    def deal_card(self):
        if not self._deck_of_cards:
            raise EmptyDeckError()
        dealt = self._deck_of_cards[0]
        self._deck_of_cards = self._deck_of_cards[1:]
        return dealt

    def _bubbleSort(self, score):
        d = self._deck_of_cards
        for end in range(len(d) - 1, 0, -1):
            for i in range(end):
                if score(d[i]) > score(d[i + 1]):
                    d[i], d[i + 1] = d[i + 1], d[i]

    def _suitScore(self, card):
        return self.SUIT_ORDER.index(card.suit) * 100 + card.value

    def sort_deck_in_number_order(self):
        self._bubbleSort(lambda card: card.value)
        return self.get_deck()

    def sort_deck_into_suits(self):
        self._bubbleSort(self._suitScore)
        return self.get_deck()

    def shuffle_deck(self):
        d = self._deck_of_cards
        for i in range(len(d) - 1, 0, -1):
            j = random.randint(0, i)
            d[i], d[j] = d[j], d[i]
        return self.get_deck()
