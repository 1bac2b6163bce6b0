import time

from ..s4_two_player.two_player_snap import TwoPlayerSnap
from .timer import Timer

TIME_LIMIT = 2


class TimedSnap(TwoPlayerSnap):
    def __init__(self, console, first, second, cards=None, clock=time.monotonic):
        super().__init__(console, first, second, cards)
        self._clock = clock

    def _new_timer(self):
        return Timer(TIME_LIMIT, self._clock)

    def _ask_for_call(self):
        question = f"{self.current_player.name}, type snap!"
        return self.console.ask(question, TIME_LIMIT)

    def _is_right_word(self, reply):
        cleaned = reply.strip().lower()
        return cleaned == "snap"

    def _opponent(self):
        first, second = self.players
        if self.current_player is first:
            return second
        return first

    def on_snap(self):
        timer = self._new_timer()
        reply = self._ask_for_call()
        in_time = not timer.expired
        right_word = self._is_right_word(reply)
        if in_time and right_word:
            champion = self.current_player
        else:
            champion = self._opponent()
        self.declare_winner(champion)
