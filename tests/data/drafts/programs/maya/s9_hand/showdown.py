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
        self.console = console
        self.mine = mine
        self.theirs = theirs
        self.stake = stake
        self.score = 0

    @property
    def stake(self):
        return self._stake

    @stake.setter
    def stake(self, n):
        if n < 1 or n > HIGHEST_STAKE:
            raise ValueError("1 to 5 only")
        self._stake = n

    def play_round(self):
        comp = random.choice(self.theirs)
        self.theirs.remove(comp)
        self.console.show("Computer plays " + str(comp))
        while True:
            try:
                me = PlayingCard.from_text(self.console.ask("Your card?").strip().upper())
                self.mine.remove(me)
                break
            except (ValueError, NotInHandError):
                self.console.show("You can't play that")
        if me > comp:
            self.score += self.stake
        else:
            self.score -= self.stake
