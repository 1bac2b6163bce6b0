"""Snap against the clock."""

import time

from ..s4_two_player.two_player_snap import TwoPlayerSnap
from .timer import Timer

SECONDS_ALLOWED = 2
MAGIC_WORD = "snap"


def is_magic_word(reply):
    return reply.strip().lower() == MAGIC_WORD


def other_of(pair, one):
    a, b = pair
    return b if one is a else a


class TimedSnap(TwoPlayerSnap):
    def __init__(self, console, first, second, cards=None, clock=time.monotonic):
        super().__init__(console, first, second, cards)
        self._clock = clock

    def _called_in_time(self):
        countdown = Timer(SECONDS_ALLOWED, self._clock)
        reply = self.console.ask("Quick, say it!", timeout=countdown.remaining)
        return is_magic_word(reply) and not countdown.expired

    def on_snap(self):
        caller = self.current_player
        if self._called_in_time():
            self.declare_winner(caller)
        else:
            self.declare_winner(other_of(self.players, caller))
