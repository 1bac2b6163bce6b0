"""Showdown: the computer plays a card, and you try to beat it.

Write wherever you see the word Task. README.md explains each one.
"""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

import random

from ..given.console import Console
from .hand import Hand
from .playing_card import PlayingCard

HIGHEST_STAKE = 5


from .hand import NotInHandError


class Showdown:
    def __init__(self, console, mine, theirs, stake=1):
        self.stake = stake
        self.score = 0
        self.console, self.mine, self.theirs = console, mine, theirs

    @property
    def stake(self):
        return self._pts

    @stake.setter
    def stake(self, v):
        if not 1 <= v <= HIGHEST_STAKE:
            raise ValueError("bad stake")
        self._pts = v

    def my_card(self):
        while True:
            txt = self.console.ask("card?")
            try:
                c = PlayingCard.from_text(txt.strip().upper())
                self.mine.remove(c)
                return c
            except (NotInHandError, ValueError) as e:
                self.console.show("no: " + str(e))

    def play_round(self):
        pc = self.theirs[random.randrange(len(self.theirs))]
        self.theirs.remove(pc)
        self.console.show("computer: %s" % pc)
        self.score += self.stake if self.my_card() > pc else -self.stake
