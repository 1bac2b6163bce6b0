"""Snap against the clock."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

import time
from collections.abc import Callable

from ..given.console import Console
from ..s1_deck.card import Card
from ..s4_two_player.player import Player
from ..s4_two_player.two_player_snap import TwoPlayerSnap
from .timer import Timer

SECONDS_TO_SNAP = 2


class TimedSnap(TwoPlayerSnap):
    def __init__(self, console, first, second, cards=None, clock=time.monotonic):
        super().__init__(console, first, second, cards)
        self.clock = clock

    def on_snap(self):
        self.t = Timer(SECONDS_TO_SNAP, self.clock)
        said = self.console.ask("Type snap!", SECONDS_TO_SNAP)
        if said.strip().lower() == "snap" and not self.t.expired:
            self.declare_winner(self.current_player)
        elif self.current_player is self.players[0]:
            self.declare_winner(self.players[1])
        else:
            self.declare_winner(self.players[0])
