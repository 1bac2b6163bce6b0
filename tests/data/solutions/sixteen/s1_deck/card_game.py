from stages.s1_deck.card import Card


def full_pack():
    """All 52 cards."""
    return [Card(s, sym) for s in Card.SUITS for sym in Card.POINTS]


class CardGame:
    def __init__(self, name, cards=None):
        self.name = name
        self._deck_of_cards = full_pack() if cards is None else list(cards)

    def get_deck(self):
        snapshot = self._deck_of_cards.copy()
        return snapshot
