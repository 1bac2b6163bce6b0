"""The main menu."""

from .battle import Battle
from .fighters import ROSTER


class Menu:
    def __init__(self, console, roster=ROSTER, roller=None) -> None:
        self._console = console
        self._kinds = {str(n): kind for n, kind in enumerate(roster, start=1)}
        self._roller = roller

    def _ask_until_valid(self, prompt: str, allowed) -> str:
        while (reply := self._console.ask(prompt).strip()) not in allowed:
            self._console.show("Sorry, that is not an option.")
        return reply

    def _pick(self, player: int):
        listing = "\n".join(f"{key}) {kind().name}" for key, kind in self._kinds.items())
        self._console.show(listing)
        key = self._ask_until_valid(f"Player {player}, your fighter?", self._kinds)
        return self._kinds[key](roller=self._roller)

    def run(self) -> None:
        while self._ask_until_valid("1) Play  2) Quit", ("1", "2")) == "1":
            fighters = [self._pick(player) for player in (1, 2)]
            for fighter in fighters:
                self._console.show(fighter.describe())
            Battle(*fighters, self._console).play()
            self._console.ask("Enter to continue")
