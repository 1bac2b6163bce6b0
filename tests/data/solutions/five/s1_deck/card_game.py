"""A game that owns a deck."""

from .card import SUITS, VALUES, Card


def _full_deck() -> list[Card]:
    return [Card(suit, symbol) for suit in SUITS for symbol in VALUES]


class CardGame:
    def __init__(self, name: str, cards: list[Card] | None = None) -> None:
        self.name = name
        self._deck_of_cards = _full_deck() if cards is None else list(cards)

    def get_deck(self) -> list[Card]:
        """A copy of the deck, top first."""
        return self._deck_of_cards.copy()
