import time

from stages.s4_two_player.two_player_snap import TwoPlayerSnap
from stages.s5_timed.timer import Timer


class TimedSnap(TwoPlayerSnap):
    def __init__(self, console, first, second, cards=None, clock=time.monotonic):
        super().__init__(console, first, second, cards)
        self.clock = clock

    def on_snap(self):
        t = Timer(2, self.clock)
        answer = self.console.ask("Type snap now! ", timeout=2)
        won = True
        if answer.strip().upper() != "SNAP":
            won = False
        if t.expired:
            won = False
        if won:
            self.declare_winner(self.current_player)
        else:
            i = 0
            while self.players[i] is self.current_player:
                i += 1
            self.declare_winner(self.players[i])
