"""A playing card again, with Python writing most of it."""

from dataclasses import dataclass
from enum import Enum

SYMBOLS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


class Suit(str, Enum):
    """The four suits, from the lowest to the highest."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"


@dataclass(frozen=True, order=True)
class PlayingCard:
    """A card, such as PlayingCard(13, Suit.HEARTS). Once made, it never changes."""

    value: int
    suit: Suit

    def __str__(self) -> str:
        """Return the symbol and then the suit's letter, such as "KH" or "10C"."""
        return SYMBOLS[self.value - 2] + self.suit.value

    @classmethod
    def from_text(cls, text: str) -> "PlayingCard":
        """Make a card from text such as "KH". Raise ValueError if it is not a card."""
        symbol, letter = text[:-1], text[-1:]
        if symbol not in SYMBOLS:
            raise ValueError(f"{text!r} is not a card")
        return cls(SYMBOLS.index(symbol) + 2, Suit(letter))
