"""Snap against the clock."""

from time import monotonic

from ..s4_two_player.two_player_snap import TwoPlayerSnap
from .timer import Timer

TIME_LIMIT = 2.0


class TimedSnap(TwoPlayerSnap):
    def __init__(self, console, first, second, cards=None, clock=monotonic) -> None:
        super().__init__(console, first, second, cards=cards)
        self._clock = clock

    def _opponent(self):
        first, second = self.players
        return second if self.current_player is first else first

    def _called_in_time(self) -> bool:
        timer = Timer(TIME_LIMIT, clock=self._clock)
        reply = self.console.ask(f"{self.current_player.name}, say it!", timeout=timer.remaining)
        return reply.strip().casefold() == "snap" and not timer.expired

    def on_snap(self) -> None:
        winner = self.current_player if self._called_in_time() else self._opponent()
        self.declare_winner(winner)
