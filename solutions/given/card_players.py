"""Stand-ins for the people at a game of Last Card. The checks use these, and so can you."""

from typing import NamedTuple, Protocol


class CardPlayer(Protocol):
    """Anything with a name and this method can play Last Card."""

    name: str

    def choose(self, hand: list[str], top: str, allowed: list[str]) -> str | None:
        """Return one of `allowed` to play it, or None to draw a card."""
        ...


class Question(NamedTuple):
    """What a player was told when they were asked to choose."""

    hand: list[str]
    top: str
    allowed: list[str]


class ScriptedPlayer:
    """Gives its replies in order, and after those the first card that is allowed."""

    def __init__(self, name: str, *replies: str | None) -> None:
        self.name = name
        self.replies = list(replies)
        self.questions: list[Question] = []

    def choose(self, hand: list[str], top: str, allowed: list[str]) -> str | None:
        self.questions.append(Question(list(hand), top, list(allowed)))
        return self.replies.pop(0) if self.replies else allowed[0]


def stacked_deck(hands: list[str], top: str, stock: str = "") -> list[str]:
    """A deck that deals these hands, then turns up `top`, and leaves `stock` to draw from."""
    rounds = zip(*(hand.split() for hand in hands), strict=True)
    return [card for cards in rounds for card in cards] + [top] + stock.split()
