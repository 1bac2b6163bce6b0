from .battle import Battle
from .fighters import ROSTER


class Menu:
    def __init__(self, console, roster=ROSTER, roller=None):
        self.console = console
        self.roster = roster
        self.roller = roller

    def _read(self, question):
        raw = self.console.ask(question)
        return raw.strip()

    def _ask_until_valid(self, question, allowed):
        reply = self._read(question)
        while reply not in allowed:
            self.console.show("That is not one of the choices.")
            reply = self._read(question)
        return reply

    def _wants_to_play(self):
        choice = self._ask_until_valid("1 to play, 2 to quit:", ["1", "2"])
        return choice == "1"

    def _build(self, kind):
        return kind(self.roller)

    def _list_fighters(self):
        numbers = []
        for number, kind in enumerate(self.roster, 1):
            sample = self._build(kind)
            self.console.show(f"{number}. {sample.name}")
            numbers.append(str(number))
        return numbers

    def _pick_fighter(self, who):
        allowed = self._list_fighters()
        picked = self._ask_until_valid(f"{who}, choose a fighter:", allowed)
        index = int(picked) - 1
        return self._build(self.roster[index])

    def _introduce(self, fighter):
        description = fighter.describe()
        self.console.show(description)

    def _one_game(self):
        first = self._pick_fighter("Player 1")
        second = self._pick_fighter("Player 2")
        self._introduce(first)
        self._introduce(second)
        battle = Battle(first, second, self.console)
        battle.play()
        self.console.ask("Press Enter to go on")

    def run(self):
        while self._wants_to_play():
            self._one_game()
