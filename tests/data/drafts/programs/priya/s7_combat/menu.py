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

    def chooseFighter(self, who):
        allowed = []
        for kind in self.roster:
            allowed.append(str(len(allowed) + 1))
            self.console.show(allowed[-1] + ") " + kind(self.roller).name)
        while True:
            answer = self.console.ask(who + ", pick a fighter").strip()
            if answer in allowed:
                return self.roster[int(answer) - 1](self.roller)
            self.console.show("Please type one of the numbers")

    def run(self):
        while True:
            answer = self.console.ask("1 = play, 2 = quit").strip()
            if answer == "2":
                break
            elif answer == "1":
                fighter1 = self.chooseFighter("Player 1")
                fighter2 = self.chooseFighter("Player 2")
                self.console.show(fighter1.describe())
                self.console.show(fighter2.describe())
                Battle(fighter1, fighter2, self.console).play()
                self.console.ask("Press Enter")
            else:
                self.console.show("Please type 1 or 2")
