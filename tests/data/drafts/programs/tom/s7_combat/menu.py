"""Choosing fighters, battle after battle."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from collections.abc import Callable, Sequence

from ..given.console import Console
from ..given.roller import Roller
from .battle import Battle
from .character import Character
from .fighters import ROSTER

# A fighter's class: call it with a roller to make a fighter.
Kind = Callable[[Roller | None], Character]


class Menu:
    def __init__(self, console, roster=ROSTER, roller=None):
        self.con = console
        self.roller = roller
        self.kinds = {str(i + 1): k for i, k in enumerate(roster)}

    def pick(self, q, ok):
        ans = self.con.ask(q).strip()
        if ans in ok:
            return ans
        self.con.show("try again")
        return self.pick(q, ok)

    def run(self):
        while self.pick("1 play 2 quit", ["1", "2"]) == "1":
            for n in self.kinds:
                self.con.show(n + " " + self.kinds[n](self.roller).name)
            f = [self.kinds[self.pick(q, self.kinds)](self.roller) for q in ("Player 1?", "Player 2?")]
            for x in f:
                self.con.show(x.describe())
            Battle(f[0], f[1], self.con).play()
            self.con.ask("Enter to go on")
