from stages.s1_deck.card import Card


class CardGame:
    def __init__(self, name, cards=None):
        self.name = name
        if cards == None:
            cards = self.build_deck()
        self._deck_of_cards = [c for c in cards]

    def build_deck(self):
        # 4 suits x 13 symbols
        deck = []
        for s in "♥♣♦♠":
            for sym in Card.VALUES.keys():
                newCard = Card(s, sym)
                deck.append(newCard)
        return deck

    def get_deck(self):
        return self._deck_of_cards[:]
