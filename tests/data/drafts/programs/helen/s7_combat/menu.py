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
        self.samples = [kind(roller) for kind in roster]

    def choose(self, question, highest):
        while True:
            reply = self.console.ask(question).strip()
            if reply in [str(number) for number in range(1, highest + 1)]:
                return int(reply)
            self.console.show("Sorry, that is not on the list.")

    def run(self):
        while self.choose("1 to play or 2 to quit?", 2) != 2:
            for number, sample in enumerate(self.samples):
                self.console.show(f"{number + 1}: {sample.name}")
            left = self.choose("Player 1?", len(self.roster)) - 1
            right = self.choose("Player 2?", len(self.roster)) - 1
            one = self.roster[left](self.roller)
            two = self.roster[right](self.roller)
            self.console.show(one.describe())
            self.console.show(two.describe())
            Battle(one, two, self.console).play()
            self.console.ask("Please press Enter.")
