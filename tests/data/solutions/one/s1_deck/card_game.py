from .card import Card, SUITS, SYMBOLS


class CardGame:
    def __init__(self, name, cards=None):
        self.name = name
        self._deck_of_cards = []
        if cards is None:
            for suit in SUITS:
                for symbol in SYMBOLS:
                    self._deck_of_cards.append(Card(suit, symbol))
        else:
            for card in cards:
                self._deck_of_cards.append(card)

    def get_deck(self):
        return self._deck_of_cards.copy()
