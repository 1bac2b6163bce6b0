"""A game with a deck."""

from .card import SUITS, SYMBOLS, Card


def whole_suit(suit):
    return [Card(suit, symbol) for symbol in SYMBOLS]


def fresh_pack():
    pack = []
    for suit in SUITS:
        pack.extend(whole_suit(suit))
    return pack


class CardGame:
    def __init__(self, name, cards=None):
        self.name = name
        self._deck_of_cards = fresh_pack() if cards is None else list(cards)

    def get_deck(self):
        return self._deck_of_cards.copy()
