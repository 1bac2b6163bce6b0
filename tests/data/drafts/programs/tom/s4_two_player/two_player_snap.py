"""Snap for two players."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.console import Console
from ..s1_deck.card import Card
from ..s3_snap.snap import Snap
from .player import Player


class TwoPlayerSnap(Snap):
    def __init__(self, console, first, second, cards=None):
        Snap.__init__(self, console, cards)
        self.players = first, second
        self.current_player = first
        self.winner = None
        self.waiting = [first, second]

    def turn_prompt(self):
        return f"{self.current_player.name} hit Enter"

    def take_turn(self):
        self.current_player = self.waiting[0]
        self.waiting.reverse()
        return Snap.take_turn(self)

    def declare_winner(self, player):
        self.winner = player
        player.record_win()
        self.console.show(f"{player.name} won")

    def on_snap(self):
        self.declare_winner(self.current_player)
