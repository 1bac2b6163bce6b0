import time

from stages.s4_two_player.two_player_snap import TwoPlayerSnap
from stages.s5_timed.timer import Timer


class TimedSnap(TwoPlayerSnap):
    LIMIT = 2

    def __init__(self, console, first, second, cards=None, clock=time.monotonic):
        super().__init__(console, first, second, cards=cards)
        self._clock = clock

    def _rival(self):
        for p in self.players:
            if p is not self.current_player:
                return p

    def _called_in_time(self):
        countdown = Timer(self.LIMIT, clock=self._clock)
        typed = self.console.ask(f"Quick, {self.current_player.name}! ", timeout=self.LIMIT)
        return typed.strip().upper() == "SNAP" and not countdown.expired

    def on_snap(self):
        if self._called_in_time():
            super().on_snap()
        else:
            self.declare_winner(self._rival())
