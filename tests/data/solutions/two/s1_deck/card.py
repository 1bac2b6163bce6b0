"""A playing card."""

from dataclasses import dataclass

SUITS = ("♥", "♣", "♦", "♠")
SYMBOLS = tuple(str(n) for n in range(2, 11)) + ("J", "Q", "K", "A")


@dataclass(frozen=True)
class Card:
    """An immutable card."""

    suit: str
    symbol: str

    def __post_init__(self) -> None:
        if self.suit not in SUITS or self.symbol not in SYMBOLS:
            raise ValueError(f"No such card: {self.symbol!r} of {self.suit!r}")

    @property
    def value(self) -> int:
        return SYMBOLS.index(self.symbol) + 2

    def __str__(self) -> str:
        return f"{self.symbol}{self.suit}"
