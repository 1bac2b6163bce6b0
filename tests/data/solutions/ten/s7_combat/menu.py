"""The front door of the arena."""

from .battle import Battle
from .fighters import ROSTER

PLAY = "1"
QUIT = "2"
MAIN_PROMPT = "1) Play  2) Quit"


def numbered(things):
    return {str(n): thing for n, thing in enumerate(things, start=1)}


class Menu:
    def __init__(self, console, roster=ROSTER, roller=None):
        self.console = console
        self.options = numbered(roster)
        self.roller = roller

    def _ask_for(self, prompt, allowed):
        reply = self.console.ask(prompt).strip()
        while reply not in allowed:
            self.console.show("Sorry, that is not a choice.")
            reply = self.console.ask(prompt).strip()
        return reply

    def _list_fighters(self):
        for key, kind in self.options.items():
            self.console.show(f"{key}) {kind().name}")

    def _pick(self, who):
        self._list_fighters()
        key = self._ask_for(f"{who}, pick a fighter", self.options)
        return self.options[key](roller=self.roller)

    def _one_match(self):
        one = self._pick("Player 1")
        two = self._pick("Player 2")
        for fighter in (one, two):
            self.console.show(fighter.describe())
        Battle(one, two, self.console).play()
        self.console.ask("Hit Enter to go back")

    def run(self):
        while self._ask_for(MAIN_PROMPT, (PLAY, QUIT)) == PLAY:
            self._one_match()
        self.console.show("Bye!")
