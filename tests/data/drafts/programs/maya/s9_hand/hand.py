"""The cards that one player holds.

Write wherever you see the word Task. README.md explains each one.
"""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from collections.abc import Iterable, Iterator

from .playing_card import PlayingCard

class NotInHandError(Exception):
    """The card is not there."""


class Hand:
    def __init__(self, cards):
        self._held = list(cards)

    def __len__(self):
        return len(self._held)

    def __iter__(self):
        return iter(self._held)

    def __contains__(self, card):
        return card in self._held

    def __getitem__(self, position):
        return self._held[position]

    @classmethod
    def from_text(cls, text):
        return cls([PlayingCard.from_text(w) for w in text.split()])

    def __repr__(self):
        return "Hand.from_text('" + " ".join([str(c) for c in self._held]) + "')"

    def __add__(self, other):
        if not isinstance(other, Hand):
            return NotImplemented
        return Hand(self._held + other._held)

    def remove(self, card):
        if card not in self._held:
            raise NotInHandError(str(card) + " is not in the hand")
        self._held.remove(card)
