import time

from ..s4_two_player.two_player_snap import TwoPlayerSnap
from .timer import Timer

TIME_LIMIT = 2


class TimedSnap(TwoPlayerSnap):
    def __init__(self, console, first, second, cards=None, clock=time.monotonic):
        super().__init__(console, first, second, cards)
        self.clock = clock

    def get_opponent(self):
        for p in self.players:
            if p is not self.current_player:
                return p

    def on_snap(self):
        timer = Timer(TIME_LIMIT, self.clock)
        answer = self.console.ask("Quick, type snap!", TIME_LIMIT)
        answer = answer.strip()
        answer = answer.lower()
        if timer.expired:
            self.console.show("Too slow!")
            self.declare_winner(self.get_opponent())
        elif answer != "snap":
            self.console.show("That was not the word!")
            self.declare_winner(self.get_opponent())
        else:
            self.declare_winner(self.current_player)
