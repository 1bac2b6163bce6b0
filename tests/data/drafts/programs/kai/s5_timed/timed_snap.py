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
        self.tick = clock

    def fast_enough(self):
        t = Timer(2, clock=self.tick)
        typed = self.console.ask("SNAP?!", 2)
        return typed.strip().casefold() == "snap" and not t.expired

    def on_snap(self):
        if self.fast_enough():
            self.declare_winner(self.current_player)
        else:
            self.declare_winner([p for p in self.players if p is not self.current_player][0])
