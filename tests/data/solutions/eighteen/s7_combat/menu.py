"""The front end."""

from stages.s7_combat.battle import Battle
from stages.s7_combat.fighters import ROSTER


class Menu:
    def __init__(self, console, roster=ROSTER, roller=None):
        self._console = console
        self._roller = roller
        self._kinds = {}
        for number, kind in enumerate(roster, start=1):
            self._kinds[str(number)] = kind

    def _insist(self, question, allowed):
        reply = self._console.ask(question).strip()
        while reply not in allowed:
            self._console.show("Sorry, that is not an option.")
            reply = self._console.ask(question).strip()
        return reply

    def _recruit(self, seat):
        for key, kind in self._kinds.items():
            self._console.show(f"{key}) {kind().name}")
        picked = self._insist(f"Player {seat}, your fighter?", self._kinds)
        return self._kinds[picked](roller=self._roller)

    def run(self):
        while self._insist("1) Play  2) Quit", ["1", "2"]) == "1":
            pair = [self._recruit(seat) for seat in (1, 2)]
            for fighter in pair:
                self._console.show(fighter.describe())
            Battle(pair[0], pair[1], self._console).play()
            self._console.ask("Enter to continue")
