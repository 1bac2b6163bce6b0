from .card import Card


class CardGame:
    def __init__(self, name, cards=None):
        self.name = name
        self._deck_of_cards = []
        if cards is None:
            self.__populateDeck()
        else:
            for card in cards:
                self._deck_of_cards.append(card)

    def __populateDeck(self):
        for i in range(len(Card.SUITS)):
            for j in range(len(Card.SYMBOLS)):
                newCard = Card(Card.SUITS[i], Card.SYMBOLS[j])
                self._deck_of_cards.append(newCard)

    def get_deck(self):
        result = []
        for i in range(len(self._deck_of_cards)):
            result.append(self._deck_of_cards[i])
        return result
