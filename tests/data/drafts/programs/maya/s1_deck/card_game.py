"""What every card game has: a name and a deck."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from .card import SUITS, SYMBOLS, Card


class CardGame:
    def __init__(self, name, cards=None):
        self.name = name
        self._deck_of_cards = []
        if cards is None:
            for s in SUITS:
                for sym in SYMBOLS:
                    self._deck_of_cards.append(Card(s, sym))
        else:
            for c in cards:
                self._deck_of_cards.append(c)

    def get_deck(self):
        return self._deck_of_cards.copy()
