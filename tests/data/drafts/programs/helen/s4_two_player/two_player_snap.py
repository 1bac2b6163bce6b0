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
        self.current_player = first
        self.up_next = first
        self.winner = None

    def turn_prompt(self):
        return f"{self.current_player.name}, please press Enter."

    def take_turn(self):
        self.current_player = self.up_next
        if self.up_next is self.players[0]:
            self.up_next = self.players[1]
        elif self.up_next is self.players[1]:
            self.up_next = self.players[0]
        return super().take_turn()

    def declare_winner(self, player):
        self.winner = player
        player.record_win()
        self.console.show(f"Well done, {player.name}!")

    def on_snap(self):
        self.declare_winner(self.current_player)
