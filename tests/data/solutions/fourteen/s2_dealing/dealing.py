import random

from stages.s1_deck import card_game


class EmptyDeckError(IndexError):
    pass


class CardGame(card_game.CardGame):
    def deal_card(self):
        try:
            card = self._deck_of_cards[0]
        except IndexError:
            raise EmptyDeckError("the deck is empty")
        del self._deck_of_cards[0]
        return card

    def sort_deck_in_number_order(self):
        d = self._deck_of_cards
        swapped = True
        while swapped:
            swapped = False
            for i in range(len(d) - 1):
                if d[i].value > d[i + 1].value:
                    d[i], d[i + 1] = d[i + 1], d[i]
                    swapped = True
        return self.get_deck()

    def sort_deck_into_suits(self):
        self.sort_deck_in_number_order()
        result = []
        for suit in "♥♣♦♠":
            for c in self._deck_of_cards:
                if c.suit == suit:
                    result.append(c)
        self._deck_of_cards = result
        return self.get_deck()

    def shuffle_deck(self):
        old = self.get_deck()
        new = []
        while len(old) > 0:
            pick = random.randint(0, len(old) - 1)
            new.append(old.pop(pick))
        self._deck_of_cards = new
        return self.get_deck()
