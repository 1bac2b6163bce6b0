"""A game that owns a deck."""

from .card import SUITS, SYMBOLS, Card


def _full_deck() -> list[Card]:
    return [Card(suit, symbol) for suit in SUITS for symbol in SYMBOLS]


class CardGame:
    def __init__(self, name: str, cards: list[Card] | None = None) -> None:
        self.name = name
        self._deck_of_cards = _full_deck() if cards is None else list(cards)

    def get_deck(self) -> list[Card]:
        """A copy of the deck, top first."""
        return list(self._deck_of_cards)
