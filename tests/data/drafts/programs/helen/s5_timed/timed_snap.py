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
        caller = self.current_player
        if caller is self.players[0]:
            rival = self.players[1]
        else:
            rival = self.players[0]
        egg_timer = Timer(SECONDS_TO_SNAP, self.clock)
        reply = self.console.ask("Type snap now!", timeout=SECONDS_TO_SNAP)
        if egg_timer.expired:
            self.declare_winner(rival)
        elif reply.lower().strip() == "snap":
            self.declare_winner(caller)
        else:
            self.declare_winner(rival)

