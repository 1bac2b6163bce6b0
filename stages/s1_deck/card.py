"""One playing card."""

SUITS = ("♥", "♣", "♦", "♠")
SYMBOLS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


class Card:
    """A playing card, such as Card("♥", "Q"). After it is made, it never changes."""

    def __init__(self, suit: str, symbol: str) -> None:
        """Keep the suit and the symbol. Raise ValueError unless they are in SUITS and SYMBOLS."""
        raise NotImplementedError("Task 1.1: Make a card")

    @property
    def suit(self) -> str:
        """The card's suit. Read-only."""
        raise NotImplementedError("Task 1.1: Make a card")

    @property
    def symbol(self) -> str:
        """The card's symbol. Read-only."""
        raise NotImplementedError("Task 1.1: Make a card")

    @property
    def value(self) -> int:
        """2 for "2", and so on up to 14 for "A". Read-only."""
        raise NotImplementedError("Task 1.2: Give it a value")

    def __str__(self) -> str:
        """Return text that contains the symbol and the suit."""
        raise NotImplementedError("Task 1.3: Show a card as text")

    def __eq__(self, other: object) -> bool:
        """Return whether `other` is a card with the same suit and symbol."""
        raise NotImplementedError("Task 1.4: Compare cards")

    def __hash__(self) -> int:
        """Return a number that is the same for equal cards."""
        raise NotImplementedError("Task 1.4: Compare cards")
