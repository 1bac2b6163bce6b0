import random

from ..s1_deck import card_game


class EmptyDeckError(IndexError):
    """There are no cards left to deal."""


def get_value(card):
    return card.value


class CardGame(card_game.CardGame):
    def deal_card(self):
        if len(self._deck_of_cards) == 0:
            raise EmptyDeckError("no cards left")
        card = self._deck_of_cards.pop(0)
        return card

    def sort_deck_in_number_order(self):
        self._deck_of_cards.sort(key=get_value)
        return self.get_deck()

    def sort_deck_into_suits(self):
        by_number = self.sort_deck_in_number_order()
        result = []
        for suit in ["♥", "♣", "♦", "♠"]:
            for card in by_number:
                if card.suit == suit:
                    result.append(card)
        self._deck_of_cards = result
        return self.get_deck()

    def shuffle_deck(self):
        random.shuffle(self._deck_of_cards)
        return self.get_deck()
