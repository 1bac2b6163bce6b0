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
        self.myClock = clock

    def on_snap(self):
        countdown = Timer(SECONDS_TO_SNAP, self.myClock)
        answer = self.console.ask("Quick, type snap: ", countdown.remaining)
        answer = answer.strip().upper()
        if answer == "SNAP" and countdown.expired == False:
            self.declare_winner(self.current_player)
        else:
            for someone in self.players:
                if someone is not self.current_player:
                    self.declare_winner(someone)
