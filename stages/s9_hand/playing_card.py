"""A playing card again, with Python writing most of it.

Write wherever you see the word Task. README.md explains each one.
"""

from dataclasses import dataclass
from enum import Enum

SYMBOLS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


# Task 9.1: Name the suits
# Write the class Suit here.


class PlayingCard:
    """A card, such as PlayingCard(13, Suit.HEARTS). Once made, it never changes."""

    # Task 9.2: A dataclass card
    # Write its two fields here, and make the class a dataclass.

    def __str__(self) -> str:
        """Return the symbol and then the suit's letter, such as "KH" or "10C"."""
        raise NotImplementedError("Task 9.3: Cards as text")

    @classmethod
    def from_text(cls, text: str) -> "PlayingCard":
        """Make a card from text such as "KH". Raise ValueError if it is not a card."""
        raise NotImplementedError("Task 9.3: Cards as text")
