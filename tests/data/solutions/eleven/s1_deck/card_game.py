from .card import Card, ALL_SUITS, ALL_SYMBOLS


class CardGame:
    def __init__(self, name, cards=None):
        self.name = name
        self._deck_of_cards = []
        if cards is None:
            self._fill_deck()
        else:
            for c in cards:
                self._deck_of_cards.append(c)

    def _fill_deck(self):
        # 4 suits x 13 symbols
        for i in range(len(ALL_SUITS)):
            for j in range(len(ALL_SYMBOLS)):
                new_card = Card(ALL_SUITS[i], ALL_SYMBOLS[j])
                self._deck_of_cards.append(new_card)

    def get_deck(self):
        deck_copy = self._deck_of_cards.copy()
        return deck_copy
