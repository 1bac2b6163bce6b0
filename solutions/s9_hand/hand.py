"""The cards that one player holds."""

import run_button  # lets you run this file by itself

from collections.abc import Iterable, Iterator

from .playing_card import PlayingCard


class NotInHandError(Exception):
    """The hand does not hold the card that was asked for."""


class Hand:
    """Some cards, in order. It works with len(), for, in, [] and +, as a list does."""

    def __init__(self, cards: Iterable[PlayingCard]) -> None:
        """Keep the cards, in their order, in a list of the hand's own."""
        self._cards = list(cards)

    def __len__(self) -> int:
        """Return how many cards there are."""
        return len(self._cards)

    def __iter__(self) -> Iterator[PlayingCard]:
        """Return a new iterator over the cards."""
        return iter(self._cards)

    def __contains__(self, card: object) -> bool:
        """Return whether the hand holds a card that is equal to `card`."""
        return card in self._cards

    def __getitem__(self, position: int) -> PlayingCard:
        """Return the card at `position`, as a list would."""
        return self._cards[position]

    @classmethod
    def from_text(cls, text: str) -> "Hand":
        """Make a hand from text such as "KH 2C"."""
        return cls(PlayingCard.from_text(word) for word in text.split())

    def __repr__(self) -> str:
        """Return Python code that makes a hand with the same cards."""
        text = " ".join(str(card) for card in self)
        return f"Hand.from_text({text!r})"

    def __add__(self, other: "Hand") -> "Hand":
        """Return a new hand: these cards, and then the other hand's."""
        if not isinstance(other, Hand):
            return NotImplemented
        return Hand(list(self) + list(other))

    def remove(self, card: PlayingCard) -> None:
        """Take `card` out of the hand. Raise NotInHandError if it is not there."""
        if card not in self:
            raise NotInHandError(f"{card} is not in the hand")
        self._cards.remove(card)
