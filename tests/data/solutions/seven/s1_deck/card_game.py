from .card import ALL_SUITS, ALL_SYMBOLS, Card


class CardGame:
    def __init__(self, name, cards=None):
        self.name = name
        self._deck_of_cards = []
        if cards is None:
            self._fill_the_deck()
        else:
            for given_card in cards:
                self._deck_of_cards.append(given_card)

    def _fill_the_deck(self):
        for suit in ALL_SUITS:
            for symbol in ALL_SYMBOLS:
                new_card = Card(suit, symbol)
                self._deck_of_cards.append(new_card)

    def get_deck(self):
        copy_of_deck = []
        for card in self._deck_of_cards:
            copy_of_deck.append(card)
        return copy_of_deck
