import time

from stages.s4_two_player.two_player_snap import TwoPlayerSnap
from stages.s5_timed.timer import Timer


class TimedSnap(TwoPlayerSnap):
    def __init__(self, console, first, second, cards=None, clock=time.monotonic):
        TwoPlayerSnap.__init__(self, console, first, second, cards)
        self._gameClock = clock

    def on_snap(self):
        me = self.players.index(self.current_player)
        other = 1 - me
        countdown = Timer(2, self._gameClock)
        typed = self.console.ask("Quick, type SNAP", timeout=2)
        if countdown.expired:
            # too slow
            self.declare_winner(self.players[other])
            return
        if typed.upper().strip() != "SNAP":
            # wrong word
            self.declare_winner(self.players[other])
            return
        self.declare_winner(self.players[me])
