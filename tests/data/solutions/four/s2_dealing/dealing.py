import random

from ..s1_deck import card_game


class EmptyDeckError(IndexError):
    """There are no cards left to deal."""


def get_value(card):
    return card.value


class CardGame(card_game.CardGame):
    def deal_card(self):
        if len(self._deck_of_cards) == 0:
            raise EmptyDeckError("No cards left")
        top = self._deck_of_cards[0]
        del self._deck_of_cards[0]
        return top

    def sort_deck_in_number_order(self):
        self._deck_of_cards.sort(key=get_value)
        return self.get_deck()

    def sort_deck_into_suits(self):
        # numbers first, then pick out one suit at a time
        self.sort_deck_in_number_order()
        new_deck = []
        for suit in ["♥", "♣", "♦", "♠"]:
            for card in self._deck_of_cards:
                if card.suit == suit:
                    new_deck.append(card)
        self._deck_of_cards = new_deck
        return self.get_deck()

    def shuffle_deck(self):
        random.shuffle(self._deck_of_cards)
        return self.get_deck()
