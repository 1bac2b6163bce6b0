"""What every card game has: a name and a deck."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from .card import SUITS, SYMBOLS, Card


def fresh():
    stuff = []
    for i in range(52):
        stuff.append(Card(SUITS[i // 13], SYMBOLS[i % 13]))
    return stuff


class CardGame:
    def __init__(self, name, cards=None):
        self.name = name
        self._deck_of_cards = fresh() if cards is None else [*cards]

    def get_deck(self):
        return [*self._deck_of_cards]
