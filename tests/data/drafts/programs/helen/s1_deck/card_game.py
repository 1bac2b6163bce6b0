"""What every card game has: a name and a deck."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from .card import SUITS, SYMBOLS, Card


class CardGame:
    def __init__(self, name, cards=None):
        self.name = name
        pack = []
        if cards is None:
            for face in SYMBOLS:
                for suit in SUITS:
                    pack.append(Card(suit, face))
        else:
            pack = list(cards)
        self._deck_of_cards = pack

    def get_deck(self):
        # make a spare so nobody spoils ours
        spare = []
        for card in self._deck_of_cards:
            spare.append(card)
        return spare
