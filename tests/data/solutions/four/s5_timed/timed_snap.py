import time

from ..s4_two_player.two_player_snap import TwoPlayerSnap
from .timer import Timer


class TimedSnap(TwoPlayerSnap):
    def __init__(self, console, first, second, cards=None, clock=time.monotonic):
        super().__init__(console, first, second, cards)
        self.clock = clock

    def on_snap(self):
        timer = Timer(2, self.clock)
        answer = self.console.ask("Type snap, quick!", 2)
        answer = answer.strip().lower()
        if answer == "snap" and not timer.expired:
            self.declare_winner(self.current_player)
        else:
            # the other one gets it
            if self.current_player is self.players[0]:
                self.declare_winner(self.players[1])
            else:
                self.declare_winner(self.players[0])
