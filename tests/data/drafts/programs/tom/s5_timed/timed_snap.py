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
        TwoPlayerSnap.__init__(self, console, first, second, cards)
        self.clk = clock

    def on_snap(self):
        t = Timer(2, self.clk)
        ans = self.console.ask("say snap", timeout=2)
        who = self.current_player
        if t.expired or ans.lower().strip() != "snap":
            who = self.players[1 - self.players.index(who)]
        self.declare_winner(who)
