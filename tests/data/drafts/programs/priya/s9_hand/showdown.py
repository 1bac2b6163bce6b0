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
        self.score = 0
        self.stake = stake

    @property
    def stake(self):
        return self._bet

    @stake.setter
    def stake(self, newBet):
        if newBet not in [1, 2, 3, 4, 5]:
            raise ValueError("Stake is 1 to 5")
        self._bet = newBet

    def play_round(self):
        theirCard = random.choice(list(self.theirs))
        self.theirs.remove(theirCard)
        self.console.show("I play " + str(theirCard))
        done = False
        while not done:
            answer = self.console.ask("And you?").upper().strip()
            try:
                myCard = PlayingCard.from_text(answer)
                self.mine.remove(myCard)
                done = True
            except ValueError:
                self.console.show("That isn't a card")
            except NotInHandError:
                self.console.show("You don't have that one")
        if myCard > theirCard:
            self.score = self.score + self.stake
        else:
            self.score = self.score - self.stake
