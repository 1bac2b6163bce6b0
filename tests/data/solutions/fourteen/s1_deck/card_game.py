from stages.s1_deck.card import Card


class CardGame:
    def __init__(self, name, cards=None):
        self.name = name
        self._deck_of_cards = []
        if cards is None:
            suits = "♥♣♦♠"
            symbols = "2 3 4 5 6 7 8 9 10 J Q K A".split()
            s = 0
            while s < len(suits):
                n = 0
                while n < len(symbols):
                    self._deck_of_cards.append(Card(suits[s], symbols[n]))
                    n += 1
                s += 1
        else:
            for c in cards:
                self._deck_of_cards.append(c)

    def get_deck(self):
        out = []
        i = 0
        while i < len(self._deck_of_cards):
            out.append(self._deck_of_cards[i])
            i += 1
        return out
