import time

from ..s4_two_player.two_player_snap import TwoPlayerSnap
from .timer import Timer


class TimedSnap(TwoPlayerSnap):
    TIME_LIMIT = 2

    def __init__(self, console, first, second, cards=None, clock=time.monotonic):
        super().__init__(console, first, second, cards)
        self.__clock = clock

    def __getOpponent(self):
        if self.current_player is self.players[0]:
            return self.players[1]
        return self.players[0]

    def on_snap(self):
        prompt = self.current_player.name + ", type snap!"
        timer = Timer(TimedSnap.TIME_LIMIT, self.__clock)
        answer = self.console.ask(prompt, TimedSnap.TIME_LIMIT)
        answer = answer.strip()
        answer = answer.lower()
        if timer.expired:
            self.console.show("Too slow!")
            self.declare_winner(self.__getOpponent())
        elif answer == "snap":
            self.declare_winner(self.current_player)
        else:
            self.console.show("That is not the word!")
            self.declare_winner(self.__getOpponent())
