import random

from ..s1_deck import card_game


class EmptyDeckError(IndexError):
    pass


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
        result = []
        for suit in ["♥", "♣", "♦", "♠"]:
            pile = []
            for card in self._deck_of_cards:
                if card.suit == suit:
                    pile.append(card)
            pile.sort(key=get_value)
            result.extend(pile)
        self._deck_of_cards = result
        return self.get_deck()

    def shuffle_deck(self):
        mixed = []
        while len(self._deck_of_cards) > 0:
            pos = random.randint(0, len(self._deck_of_cards) - 1)
            mixed.append(self._deck_of_cards.pop(pos))
        self._deck_of_cards = mixed
        return self.get_deck()
