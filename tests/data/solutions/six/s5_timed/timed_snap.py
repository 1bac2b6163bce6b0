from time import monotonic

from stages.s4_two_player.two_player_snap import TwoPlayerSnap
from stages.s5_timed.timer import Timer


def saidSnap(text):
    return text.upper().strip() == 'SNAP'


class TimedSnap(TwoPlayerSnap):
    SECONDS = 2

    def __init__(self, console, first, second, cards=None, clock=monotonic):
        TwoPlayerSnap.__init__(self, console, first, second, cards)
        self._timeSource = clock

    def on_snap(self):
        seat = self.players.index(self.current_player)
        stopwatch = Timer(self.SECONDS, self._timeSource)
        typed = self.console.ask('Say the word!', timeout=self.SECONDS)
        if stopwatch.expired:
            self.console.show('Too slow')
            seat = 1 - seat
        elif not saidSnap(typed):
            self.console.show('Wrong word')
            seat = 1 - seat
        self.declare_winner(self.players[seat])
