from dataclasses import dataclass

SUITS = tuple("♥♣♦♠")
RANKS = {s: v for v, s in enumerate("2 3 4 5 6 7 8 9 10 J Q K A".split(), 2)}


@dataclass(frozen=True)
class Card:
    suit: str
    symbol: str

    def __post_init__(self):
        if self.suit not in SUITS or self.symbol not in RANKS:
            raise ValueError(f"bad card {self.symbol} {self.suit}")

    @property
    def value(self):
        return RANKS[self.symbol]

    def __str__(self):
        return f"[{self.symbol}{self.suit}]"
