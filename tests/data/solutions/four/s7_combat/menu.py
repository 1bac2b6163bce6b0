from .battle import Battle
from .fighters import ROSTER


class Menu:
    def __init__(self, console, roster=ROSTER, roller=None):
        self.console = console
        self.roster = roster
        self.roller = roller

    def pick(self, who):
        allowed = []
        for i in range(len(self.roster)):
            self.console.show(str(i + 1) + ". " + self.roster[i]().name)
            allowed.append(str(i + 1))
        while True:
            answer = self.console.ask(who + ", pick a fighter:").strip()
            if answer in allowed:
                kind = self.roster[int(answer) - 1]
                return kind(self.roller)
            self.console.show("That is not on the list")

    def run(self):
        while True:
            choice = self.console.ask("1 to play, 2 to quit:").strip()
            if choice == "1":
                fighter1 = self.pick("Player 1")
                fighter2 = self.pick("Player 2")
                self.console.show(fighter1.describe())
                self.console.show(fighter2.describe())
                battle = Battle(fighter1, fighter2, self.console)
                battle.play()
                self.console.ask("Press Enter to go on")
            elif choice == "2":
                break
            else:
                self.console.show("Please type 1 or 2")
