"""A game with a deck."""

from stages.s1_deck.card import Card


def standard_pack():
    return [Card(s, r) for s in Card.ALL_SUITS for r in Card.RANKS]


class CardGame:
    def __init__(self, name, cards=None):
        self.name = name
        if cards is None:
            cards = standard_pack()
        self._deck_of_cards = list(cards)

    def get_deck(self):
        return self._deck_of_cards[:]
