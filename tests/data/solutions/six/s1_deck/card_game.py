from stages.s1_deck.card import Card


class CardGame(object):
    def __init__(self, name, cards=None):
        self.name = name
        if cards is None:
            cards = self._buildDeck()
        self._deck_of_cards = [c for c in cards]

    def _buildDeck(self):
        pack = []
        n = 0
        while n < 52:
            pack.append(Card(Card.ALL_SUITS[n // 13], Card.RANKS[n % 13]))
            n += 1
        return pack

    def get_deck(self):
        return self._deck_of_cards[:]
