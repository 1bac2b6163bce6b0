"""The front screen."""

from stages.s7_combat.battle import Battle
from stages.s7_combat.fighters import ROSTER


class Menu:
    def __init__(self, console, roster=ROSTER, roller=None):
        self._console = console
        self._roster = roster
        self._roller = roller

    def _choose(self, question, options):
        """Keep asking until the reply is a key of options."""
        while True:
            text = self._console.ask(question).strip()
            if text in options:
                return options[text]
            self._console.show(f"Sorry, '{text}' is not an option.")

    def _one_fight(self):
        kinds = {str(n): kind for n, kind in enumerate(self._roster, start=1)}
        for key, kind in kinds.items():
            self._console.show(f"{key}) {kind().name}")
        team = []
        for number in (1, 2):
            picked = self._choose(f"Fighter for player {number}?", kinds)
            team.append(picked(roller=self._roller))
        for member in team:
            self._console.show(member.describe())
        Battle(team[0], team[1], self._console).play()
        self._console.ask("Enter to continue")

    def run(self):
        while self._choose("1) Play  2) Quit", {"1": True, "2": False}):
            self._one_fight()
        self._console.show("Bye!")
