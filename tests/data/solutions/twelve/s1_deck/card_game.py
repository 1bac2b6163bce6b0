"""A game with a deck."""

from stages.s1_deck.card import RANKS, SUITS, Card


def fresh_pack():
    return [Card(s, r) for s in SUITS for r in RANKS]


class CardGame:
    def __init__(self, name: str, cards=None):
        self.name = name
        self._deck_of_cards = fresh_pack() if cards is None else list(cards)

    def get_deck(self) -> list:
        """A copy, so nobody can cheat."""
        return self._deck_of_cards[:]
