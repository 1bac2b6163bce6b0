import time

from ..s4_two_player.two_player_snap import TwoPlayerSnap
from .timer import Timer

TIME_LIMIT = 2


class TimedSnap(TwoPlayerSnap):
    def __init__(self, console, first, second, cards=None, clock=time.monotonic):
        super().__init__(console, first, second, cards)
        self.clock = clock

    def find_opponent(self):
        for player in self.players:
            if player is not self.current_player:
                return player

    def on_snap(self):
        question = self.current_player.name + ", type snap now!"
        stopwatch = Timer(TIME_LIMIT, self.clock)
        answer = self.console.ask(question, TIME_LIMIT)
        answer = answer.strip()
        answer = answer.lower()
        if stopwatch.expired:
            self.console.show("Too slow!")
            self.declare_winner(self.find_opponent())
        elif answer == "snap":
            self.declare_winner(self.current_player)
        else:
            self.console.show("That was not the word!")
            self.declare_winner(self.find_opponent())
