"""Showdown: the computer plays a card, and you try to beat it."""

import run_button  # lets you run this file by itself

import random

from ..given.console import Console
from .hand import Hand, NotInHandError
from .playing_card import PlayingCard

HIGHEST_STAKE = 5


class Showdown:
    """A game between the player, who holds `mine`, and the computer, which holds `theirs`."""

    def __init__(self, console: Console, mine: Hand, theirs: Hand, stake: int = 1) -> None:
        """Keep all four under these names. Start `score` at 0."""
        self.console = console
        self.mine = mine
        self.theirs = theirs
        self.stake = stake
        self.score = 0

    @property
    def stake(self) -> int:
        """The points that the next round wins or loses."""
        return self._stake

    @stake.setter
    def stake(self, points: int) -> None:
        if not 1 <= points <= HIGHEST_STAKE:
            raise ValueError(f"the stake must be from 1 to {HIGHEST_STAKE}")
        self._stake = points

    def play_round(self) -> None:
        """The computer plays a random card, and the player answers. The higher card wins."""
        their_card = random.choice(self.theirs)
        self.theirs.remove(their_card)
        self.console.show(f"The computer plays {their_card}.")
        my_card = self._take_players_card()
        if my_card > their_card:
            self.score += self.stake
            self.console.show(f"{my_card} wins {self.stake}.")
        else:
            self.score -= self.stake
            self.console.show(f"{my_card} loses {self.stake}.")

    def _take_players_card(self) -> PlayingCard:
        while True:
            reply = self.console.ask("Which card do you play?")
            try:
                card = PlayingCard.from_text(reply.strip().upper())
                self.mine.remove(card)
                return card
            except NotInHandError as error:
                self.console.show(f"{error}.")
            except ValueError:
                self.console.show("Please type a card, such as KH or 10C.")
