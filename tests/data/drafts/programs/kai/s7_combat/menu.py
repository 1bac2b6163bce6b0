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
        self.all = list(roster)
        self.rng = roller

    def grab(self, q, things):
        while True:
            typed = self.con.ask(q).strip()
            for n, thing in enumerate(things, start=1):
                if typed == str(n):
                    return thing
            self.con.show("huh?")

    def run(self):
        while self.grab("1 play / 2 quit", [True, False]):
            for n, kind in enumerate(self.all, start=1):
                self.con.show(f"{n} {kind(self.rng).name}")
            red = self.grab("Player 1 pick", self.all)(self.rng)
            blue = self.grab("Player 2 pick", self.all)(self.rng)
            self.con.show(red.describe())
            self.con.show(blue.describe())
            Battle(red, blue, self.con).play()
            self.con.ask("enter = again")
