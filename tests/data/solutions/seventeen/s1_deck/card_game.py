from .card import Card, SUITS, SYMBOLS


class CardGame:
    def __init__(self, name, cards=None):
        self.name = name
        self._deck_of_cards = []
        if cards is None:
            self.fill_up()
        else:
            for c in cards:
                self._deck_of_cards.append(c)

    def fill_up(self):
        for i in range(4):
            for j in range(13):
                new_card = Card(SUITS[i], SYMBOLS[j])
                self._deck_of_cards.append(new_card)

    def get_deck(self):
        return self._deck_of_cards.copy()
