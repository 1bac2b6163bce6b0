"""The front door."""

from .battle import Battle
from .fighters import ROSTER


class Menu:
    def __init__(self, console, roster=ROSTER, roller=None) -> None:
        self._console = console
        self._kinds = {str(n): kind for n, kind in enumerate(roster, start=1)}
        self._roller = roller

    def _choose(self, prompt: str, options) -> str:
        while (reply := self._console.ask(prompt).strip()) not in options:
            self._console.show(f"Choose one of: {', '.join(options)}")
        return reply

    def _recruit(self, number: int):
        self._console.show("\n".join(f"{key}) {kind().name}" for key, kind in self._kinds.items()))
        key = self._choose(f"Player {number}, your fighter?", self._kinds)
        return self._kinds[key](roller=self._roller)

    def run(self) -> None:
        while self._choose("1) Play  2) Quit", ("1", "2")) == "1":
            fighters = [self._recruit(number) for number in (1, 2)]
            for fighter in fighters:
                self._console.show(fighter.describe())
            Battle(*fighters, self._console).play()
            self._console.ask("Enter to continue")
