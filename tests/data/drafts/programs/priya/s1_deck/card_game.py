"""What every card game has: a name and a deck."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from .card import SUITS, SYMBOLS, Card


class CardGame:
    def __init__(self, name, cards=None):
        self.name = name
        if cards is not None:
            self._deck_of_cards = list(cards)
        else:
            self._deck_of_cards = self.makeDeck()

    def makeDeck(self):
        allCards = []
        for suit in SUITS:
            for symbol in SYMBOLS:
                allCards.append(Card(suit, symbol))
        return allCards

    def get_deck(self):
        return list(self._deck_of_cards)
