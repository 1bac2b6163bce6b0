"""One playing card."""

SUITS = ("♥", "♣", "♦", "♠")
SYMBOLS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


class Card:
    """A playing card, such as Card("♥", "Q"). After it is made, it never changes."""

    def __init__(self, suit: str, symbol: str) -> None:
        """Keep the suit and the symbol. Raise ValueError unless they are in SUITS and SYMBOLS."""
        if suit not in SUITS:
            raise ValueError(f"{suit!r} is not a suit")
        if symbol not in SYMBOLS:
            raise ValueError(f"{symbol!r} is not a symbol")
        self._suit = suit
        self._symbol = symbol

    @property
    def suit(self) -> str:
        """The card's suit. Read-only."""
        return self._suit

    @property
    def symbol(self) -> str:
        """The card's symbol. Read-only."""
        return self._symbol

    @property
    def value(self) -> int:
        """2 for "2", and so on up to 14 for "A". Read-only."""
        return SYMBOLS.index(self.symbol) + 2

    def __str__(self) -> str:
        """Return text that contains the symbol and the suit."""
        return f"{self.symbol}{self.suit}"

    def __repr__(self) -> str:
        """Return the code that makes this card. A list shows its cards this way."""
        return f"Card({self.suit!r}, {self.symbol!r})"

    def __eq__(self, other: object) -> bool:
        """Return whether `other` is a card with the same suit and symbol."""
        if not isinstance(other, Card):
            return NotImplemented
        return self.suit == other.suit and self.symbol == other.symbol

    def __hash__(self) -> int:
        """Return a number that is the same for equal cards."""
        return hash((self.suit, self.symbol))
