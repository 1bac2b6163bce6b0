import random

from ..s1_deck import card_game


class EmptyDeckError(IndexError):
    """There are no cards left to deal."""


def get_value(card):
    return card.value


class CardGame(card_game.CardGame):
    def deal_card(self):
        if len(self._deck_of_cards) == 0:
            raise EmptyDeckError("No cards left!")
        top_card = self._deck_of_cards[0]
        del self._deck_of_cards[0]
        return top_card

    def sort_deck_in_number_order(self):
        self._deck_of_cards.sort(key=get_value)
        return self.get_deck()

    def sort_deck_into_suits(self):
        # sort by number first, then pick out one suit at a time
        by_number = self.sort_deck_in_number_order()
        new_order = []
        for suit in ["♥", "♣", "♦", "♠"]:
            for card in by_number:
                if card.suit == suit:
                    new_order.append(card)
        self._deck_of_cards = new_order
        return self.get_deck()

    def shuffle_deck(self):
        mixed = []
        while len(self._deck_of_cards) > 0:
            position = random.randint(0, len(self._deck_of_cards) - 1)
            mixed.append(self._deck_of_cards.pop(position))
        self._deck_of_cards = mixed
        return self.get_deck()
