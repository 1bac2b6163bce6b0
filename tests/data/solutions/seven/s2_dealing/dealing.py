import random

from ..s1_deck import card_game


class EmptyDeckError(IndexError):
    pass


def get_card_value(card):
    return card.value


class CardGame(card_game.CardGame):
    def deal_card(self):
        if len(self._deck_of_cards) == 0:
            raise EmptyDeckError("There are no cards left")
        top_card = self._deck_of_cards[0]
        del self._deck_of_cards[0]
        return top_card

    def sort_deck_in_number_order(self):
        self._deck_of_cards = sorted(self._deck_of_cards, key=get_card_value)
        return self.get_deck()

    def sort_deck_into_suits(self):
        new_order = []
        for suit in ["♥", "♣", "♦", "♠"]:
            pile = []
            for card in self._deck_of_cards:
                if card.suit == suit:
                    pile.append(card)
            pile.sort(key=get_card_value)
            new_order.extend(pile)
        self._deck_of_cards = new_order
        return self.get_deck()

    def shuffle_deck(self):
        # keep picking a random card until none are left
        mixed = []
        while len(self._deck_of_cards) > 0:
            position = random.randint(0, len(self._deck_of_cards) - 1)
            mixed.append(self._deck_of_cards.pop(position))
        self._deck_of_cards = mixed
        return self.get_deck()
