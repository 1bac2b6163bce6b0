"""Snap for two players."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.console import Console
from ..s1_deck.card import Card
from ..s3_snap.snap import Snap
from .player import Player


class TwoPlayerSnap(Snap):
    def __init__(self, console, first, second, cards=None):
        super().__init__(console=console, cards=cards)
        self.players = (first, second)
        self.current_player = first
        self.winner = None
        self.p1_next = True

    def turn_prompt(self):
        return self.current_player.name + " enter = flip"

    def take_turn(self):
        self.current_player = self.players[0] if self.p1_next else self.players[1]
        self.p1_next = not self.p1_next
        return super().take_turn()

    def declare_winner(self, player):
        self.winner = player
        player.record_win()
        self.console.show("gg " + player.name + " wins")

    def on_snap(self):
        self.declare_winner(self.current_player)
