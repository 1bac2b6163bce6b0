"""Showdown: the computer plays a card, and you try to beat it.

Write wherever you see the word Task. README.md explains each one.
"""

import run_button  # lets you run this file by itself

import random

from ..given.console import Console
from .hand import Hand
from .playing_card import PlayingCard

HIGHEST_STAKE = 5


class Showdown:
    """A game between the player, who holds `mine`, and the computer, which holds `theirs`."""

    def __init__(self, console: Console, mine: Hand, theirs: Hand, stake: int = 1) -> None:
        """Keep all four under these names. Start `score` at 0."""
        raise NotImplementedError("Task 9.8: Guard the stake")

    @property
    def stake(self) -> int:
        """The points that the next round wins or loses."""
        raise NotImplementedError("Task 9.8: Guard the stake")

    # Write the setter for `stake` here.

    def play_round(self) -> None:
        """The computer plays a random card, and the player answers. The higher card wins."""
        raise NotImplementedError("Task 9.9: Play a round")
