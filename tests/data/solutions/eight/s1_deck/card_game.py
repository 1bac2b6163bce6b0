from stages.s1_deck.card import RANKS, SUITS, Card


class CardGame:
    def __init__(self, name, cards=None):
        if cards is None:
            cards = [Card(s, r) for s in SUITS for r in RANKS]
        self.name = name
        self._deck_of_cards = list(cards)

    def get_deck(self):
        return self._deck_of_cards.copy()
