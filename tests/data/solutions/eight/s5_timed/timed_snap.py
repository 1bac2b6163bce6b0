from time import monotonic

from stages.s4_two_player.two_player_snap import TwoPlayerSnap
from stages.s5_timed.timer import Timer


class TimedSnap(TwoPlayerSnap):
    def __init__(self, console, first, second, cards=None, clock=monotonic):
        super().__init__(console, first, second, cards)
        self._tick = clock

    def on_snap(self):
        me = self.current_player
        a, b = self.players
        rival = b if me is a else a
        t = Timer(2, self._tick)
        said = self.console.ask(f"{me.name}, say snap!", timeout=t.remaining)
        ok = said.strip().lower() == "snap" and not t.expired
        self.declare_winner(me if ok else rival)
