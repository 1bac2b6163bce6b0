"""Snap against the clock."""

import time

from stages.s4_two_player.two_player_snap import TwoPlayerSnap
from stages.s5_timed.timer import Timer

LIMIT = 2


class TimedSnap(TwoPlayerSnap):
    def __init__(self, console, first, second, cards=None, clock=time.monotonic):
        super().__init__(console, first, second, cards=cards)
        self._clock = clock

    def _called_in_time(self):
        countdown = Timer(LIMIT, clock=self._clock)
        said = self.console.ask("Say snap!", timeout=countdown.remaining)
        if countdown.expired:
            return False
        return said.lower().strip() == "snap"

    def on_snap(self):
        seat = self.players.index(self.current_player)
        if not self._called_in_time():
            seat = 1 - seat
        self.declare_winner(self.players[seat])
