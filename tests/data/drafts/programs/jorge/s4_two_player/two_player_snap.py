"""Snap for two players."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.console import Console
from ..s1_deck.card import Card
from ..s3_snap.snap import Snap
from .player import Player


class TwoPlayerSnap(Snap):
    def __init__(self, console, first, second, cards=None):
        super().__init__(console, cards)
        self.players = (first, second)
        self.winner = None
        self.idx = -1  # nobody went yet

    @property
    def current_player(self):
        if self.idx == 1:
            return self.players[1]
        return self.players[0]

    def turn_prompt(self):
        return self.current_player.name + " [Enter] to flip"

    def take_turn(self):
        self.idx = (self.idx + 1) % 2
        c = super().take_turn()
        return c

    def declare_winner(self, player):
        self.winner = player
        self.winner.record_win()
        self.console.show(self.winner.name + " is the winner")

    def on_snap(self):
        self.declare_winner(self.current_player)
