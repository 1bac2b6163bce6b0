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


@dataclass(order=True, frozen=True)
class PlayingCard:
    value: int
    suit: Suit

    def __str__(self):
        sym = SYMBOLS[self.value - 2]
        return sym + self.suit.value

    @classmethod
    def from_text(cls, text):
        if len(text) < 2:
            raise ValueError("too short")
        sym = text[:-1]
        letter = text[-1]
        return cls(SYMBOLS.index(sym) + 2, Suit(letter))
