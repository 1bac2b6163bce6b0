"""The cards that one player holds.

Write wherever you see the word Task. README.md explains each one.
"""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from collections.abc import Iterable, Iterator

from .playing_card import PlayingCard

class NotInHandError(Exception):
    """not there"""


class Hand:
    def __init__(self, cards):
        self.lst = list(cards)

    def __len__(self):
        return len(self.lst)

    def __iter__(self):
        return iter(self.lst)

    def __contains__(self, card):
        return card in self.lst

    def __getitem__(self, position):
        return self.lst[position]

    @classmethod
    def from_text(cls, text):
        return cls(list(map(PlayingCard.from_text, text.split())))

    def __repr__(self):
        return "Hand.from_text(%r)" % " ".join(str(c) for c in self.lst)

    def __add__(self, other):
        if not isinstance(other, Hand):
            return NotImplemented
        return Hand(self.lst + other.lst)

    def remove(self, card):
        for i in range(len(self.lst)):
            if self.lst[i] == card:
                del self.lst[i]
                return
        raise NotInHandError("%s not in hand" % card)
