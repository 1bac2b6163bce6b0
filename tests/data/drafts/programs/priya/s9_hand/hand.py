"""The cards that one player holds.

Write wherever you see the word Task. README.md explains each one.
"""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from collections.abc import Iterable, Iterator

from .playing_card import PlayingCard

class NotInHandError(Exception):
    pass


class Hand:
    def __init__(self, cards):
        self._myCards = [card for card in cards]

    def __len__(self):
        return len(self._myCards)

    def __iter__(self):
        for card in self._myCards:
            yield card

    def __contains__(self, card):
        return self._myCards.count(card) > 0

    def __getitem__(self, position):
        return self._myCards[position]

    @classmethod
    def from_text(cls, text):
        found = []
        for word in text.split():
            found.append(PlayingCard.from_text(word))
        return cls(found)

    def __repr__(self):
        return "Hand.from_text('{}')".format(" ".join(map(str, self._myCards)))

    def __add__(self, other):
        if isinstance(other, Hand):
            return Hand(list(self) + list(other))
        return NotImplemented

    def remove(self, card):
        try:
            self._myCards.remove(card)
        except ValueError:
            raise NotInHandError("You don't have " + str(card))
