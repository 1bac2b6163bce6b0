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
        self.io = console
        self.opts = roster
        self.rl = roller

    def number(self, q, most):
        ok = [str(i + 1) for i in range(most)]
        txt = self.io.ask(q).strip()
        while txt not in ok:
            self.io.show("invalid")
            txt = self.io.ask(q).strip()
        return int(txt)

    def run(self):
        while True:
            if self.number("1) play 2) quit", 2) == 2:
                return
            for i, k in enumerate(self.opts, 1):
                self.io.show("%s) %s" % (i, k(self.rl).name))
            i = self.number("Player 1 fighter", len(self.opts))
            j = self.number("Player 2 fighter", len(self.opts))
            a = self.opts[i - 1](self.rl)
            b = self.opts[j - 1](self.rl)
            self.io.show(a.describe())
            self.io.show(b.describe())
            Battle(a, b, self.io).play()
            self.io.ask("[Enter]")
