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
        self.current_player = first
        self.started = False

    def otherPlayer(self):
        if self.current_player is self.players[0]:
            return self.players[1]
        return self.players[0]

    def turn_prompt(self):
        return "{}, it's your go. Press Enter".format(self.current_player.name)

    def take_turn(self):
        if self.started:
            self.current_player = self.otherPlayer()
        self.started = True
        return super().take_turn()

    def declare_winner(self, player):
        self.winner = player
        player.record_win()
        self.console.show("The winner is " + player.name)

    def on_snap(self):
        self.declare_winner(self.current_player)
