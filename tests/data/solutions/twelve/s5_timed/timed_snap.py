"""Snap against the clock."""

import time

from stages.s4_two_player.two_player_snap import TwoPlayerSnap
from stages.s5_timed.timer import Timer


class TimedSnap(TwoPlayerSnap):
    def __init__(self, console, first, second, cards=None, clock=time.monotonic):
        super().__init__(console, first, second, cards=cards)
        self._clock = clock

    def _called_in_time(self) -> bool:
        countdown = Timer(2, clock=self._clock)
        typed = self.console.ask("Type SNAP now!", timeout=countdown.remaining)
        return typed.strip().upper() == "SNAP" and not countdown.expired

    def on_snap(self):
        one, two = self.players
        caller = self.current_player
        rival = two if caller is one else one
        self.declare_winner(caller if self._called_in_time() else rival)
