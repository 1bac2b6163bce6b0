"""An immutable playing card."""

from dataclasses import dataclass

SUITS: tuple[str, ...] = ("♥", "♣", "♦", "♠")
VALUES: dict[str, int] = {str(n): n for n in range(2, 11)}
VALUES.update({"J": 11, "Q": 12, "K": 13, "A": 14})


@dataclass(frozen=True)
class Card:
    suit: str
    symbol: str

    def __post_init__(self) -> None:
        if self.suit not in SUITS or self.symbol not in VALUES:
            raise ValueError(f"no such card: {self.suit!r} {self.symbol!r}")

    @property
    def value(self) -> int:
        return VALUES[self.symbol]

    def __str__(self) -> str:
        return f"{self.symbol}{self.suit}"
