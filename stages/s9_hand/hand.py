"""The cards that one player holds.

Write wherever you see the word Task. README.md explains each one.
"""

import run_button  # lets you run this file by itself

from collections.abc import Iterable, Iterator

from .playing_card import PlayingCard

# Task 9.7: An error of your own
# Write the class NotInHandError here.


class Hand:
    """Some cards, in order. It works with len(), for, in, [] and +, as a list does."""

    def __init__(self, cards: Iterable[PlayingCard]) -> None:
        """Keep the cards, in their order, in a list of the hand's own."""
        raise NotImplementedError("Task 9.4: Act like a list")

    def __len__(self) -> int:
        """Return how many cards there are."""
        raise NotImplementedError("Task 9.4: Act like a list")

    def __iter__(self) -> Iterator[PlayingCard]:
        """Return a new iterator over the cards."""
        raise NotImplementedError("Task 9.4: Act like a list")

    def __contains__(self, card: object) -> bool:
        """Return whether the hand holds a card that is equal to `card`."""
        raise NotImplementedError("Task 9.4: Act like a list")

    def __getitem__(self, position: int) -> PlayingCard:
        """Return the card at `position`, as a list would."""
        raise NotImplementedError("Task 9.4: Act like a list")

    @classmethod
    def from_text(cls, text: str) -> "Hand":
        """Make a hand from text such as "KH 2C"."""
        raise NotImplementedError("Task 9.5: A hand from text")

    def __repr__(self) -> str:
        """Return Python code that makes a hand with the same cards."""
        raise NotImplementedError("Task 9.5: A hand from text")

    def __add__(self, other: "Hand") -> "Hand":
        """Return a new hand: these cards, and then the other hand's."""
        raise NotImplementedError("Task 9.6: Add two hands")

    def remove(self, card: PlayingCard) -> None:
        """Take `card` out of the hand. Raise NotInHandError if it is not there."""
        raise NotImplementedError("Task 9.7: An error of your own")
