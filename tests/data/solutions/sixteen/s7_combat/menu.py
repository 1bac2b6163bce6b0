from stages.s7_combat.battle import Battle
from stages.s7_combat.fighters import ROSTER


class Menu:
    def __init__(self, console, roster=ROSTER, roller=None):
        self._console = console
        self._roster = roster
        self._roller = roller

    def _ask_number(self, question, highest):
        options = {str(n): n for n in range(1, highest + 1)}
        while True:
            text = self._console.ask(question).strip()
            if text in options:
                return options[text]
            self._console.show(f"Type a number from 1 to {highest}.")

    def _new_fighter(self, player):
        for n, cls in enumerate(self._roster, 1):
            self._console.show(f"{n}) {cls().name}")
        picked = self._ask_number(f"Player {player}, your fighter? ", len(self._roster))
        return self._roster[picked - 1](roller=self._roller)

    def run(self):
        while self._ask_number("1) Play  2) Quit ", 2) == 1:
            pair = [self._new_fighter(player) for player in (1, 2)]
            for fighter in pair:
                self._console.show(fighter.describe())
            Battle(pair[0], pair[1], self._console).play()
            self._console.ask("Enter to continue ")
