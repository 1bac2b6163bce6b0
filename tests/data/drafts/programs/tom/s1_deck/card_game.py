"""What every card game has: a name and a deck."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from .card import SUITS, SYMBOLS, Card


class CardGame:
    def __init__(self, name, cards=None):
        self.name = name
        if cards == None:
            cards = [Card(a, b) for a in SUITS for b in SYMBOLS]
        self._deck_of_cards = list(cards)

    def get_deck(self):
        return self._deck_of_cards[:]
