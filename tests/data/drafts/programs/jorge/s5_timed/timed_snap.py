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
        self.watch = clock

    def on_snap(self):
        tm = Timer(SECONDS_TO_SNAP, self.watch)
        txt = self.console.ask("type snap", SECONDS_TO_SNAP)
        good = txt.strip().lower() == "snap"
        if tm.expired:
            good = False
        a, b = self.players
        if good:
            self.declare_winner(self.current_player)
        else:
            self.declare_winner(b if self.current_player is a else a)
