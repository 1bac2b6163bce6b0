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
        self.console = console
        self.roster = roster
        self.roller = roller

    def get_number(self, question, top):
        while True:
            reply = self.console.ask(question).strip()
            for n in range(1, top + 1):
                if reply == str(n):
                    return n
            self.console.show("Not a choice")

    def run(self):
        while self.get_number("1 to play, 2 to quit", 2) == 1:
            for i in range(len(self.roster)):
                self.console.show(f"{i + 1}. {self.roster[i](self.roller).name}")
            one = self.roster[self.get_number("Player 1?", len(self.roster)) - 1](self.roller)
            two = self.roster[self.get_number("Player 2?", len(self.roster)) - 1](self.roller)
            self.console.show(one.describe())
            self.console.show(two.describe())
            Battle(one, two, self.console).play()
            self.console.ask("Press Enter")
