"""A playing card again, with Python writing most of it.

Write wherever you see the word Task. README.md explains each one.
"""

from dataclasses import dataclass
from enum import Enum

SYMBOLS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


class Suit(str, Enum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"


@dataclass(frozen=True, order=True)
class PlayingCard:
    value: int
    suit: Suit

    def __str__(self):
        return SYMBOLS[self.value - 2] + self.suit.value

    @classmethod
    def from_text(cls, text):
        if text[:-1] not in SYMBOLS:
            raise ValueError("not a card")
        return cls(SYMBOLS.index(text[:-1]) + 2, Suit(text[-1]))
