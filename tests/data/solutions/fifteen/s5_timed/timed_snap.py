import time

from ..s4_two_player.two_player_snap import TwoPlayerSnap
from .timer import Timer


class TimedSnap(TwoPlayerSnap):
    def __init__(self, console, first, second, cards=None, clock=time.monotonic):
        super().__init__(console, first, second, cards)
        self.clock = clock

    def on_snap(self):
        me = self.current_player
        if me is self.players[0]:
            opponent = self.players[1]
        else:
            opponent = self.players[0]
        timer = Timer(2, self.clock)
        answer = self.console.ask(me.name + ", type snap!", 2)
        answer = answer.strip()
        answer = answer.lower()
        if timer.expired:
            self.console.show("Too slow!")
            self.declare_winner(opponent)
        elif answer == "snap":
            self.declare_winner(me)
        else:
            self.console.show("Wrong word!")
            self.declare_winner(opponent)
