from .card import SUITS, SYMBOLS, Card


class CardGame:
    def __init__(self, name, cards=None):
        self.name = name
        self._deck_of_cards = self._starting_cards(cards)

    def _starting_cards(self, cards):
        if cards is None:
            return self._full_deck()
        return self._copy_of(cards)

    def _full_deck(self):
        all_cards = []
        for suit in SUITS:
            one_suit = self._cards_of_suit(suit)
            all_cards.extend(one_suit)
        return all_cards

    def _cards_of_suit(self, suit):
        made = []
        for symbol in SYMBOLS:
            new_card = Card(suit, symbol)
            made.append(new_card)
        return made

    def _copy_of(self, cards):
        copied = list(cards)
        return copied

    def get_deck(self):
        snapshot = self._copy_of(self._deck_of_cards)
        return snapshot
