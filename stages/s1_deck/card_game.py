"""What every card game has: a name and a deck."""

import run_button  # lets you run this file by itself

from .card import SUITS, SYMBOLS, Card


class CardGame:
    """A named game. Its cards live in the list `_deck_of_cards`, top card first."""

    def __init__(self, name: str, cards: list[Card] | None = None) -> None:
        """Keep `name`. Build the deck: a copy of `cards`, or all 52 cards if that is None."""
        raise NotImplementedError("Task 1.5: Build the deck")

    def get_deck(self) -> list[Card]:
        """Return a new list of the cards in the deck, top card first."""
        raise NotImplementedError("Task 1.6: Hand out a copy")
