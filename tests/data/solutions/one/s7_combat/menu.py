from .battle import Battle
from .fighters import ROSTER


class Menu:
    def __init__(self, console, roster=ROSTER, roller=None):
        self.console = console
        self.roster = roster
        self.roller = roller

    def choose(self, who):
        for i in range(len(self.roster)):
            self.console.show(str(i + 1) + ". " + self.roster[i]().name)
        while True:
            answer = self.console.ask(who + ", pick a fighter:").strip()
            for n in range(1, len(self.roster) + 1):
                if answer == str(n):
                    return self.roster[n - 1](self.roller)
            self.console.show("That is not a fighter.")

    def run(self):
        while True:
            choice = self.console.ask("1 to play, 2 to quit:").strip()
            if choice == "1":
                first = self.choose("Player 1")
                second = self.choose("Player 2")
                self.console.show(first.describe())
                self.console.show(second.describe())
                battle = Battle(first, second, self.console)
                battle.play()
                self.console.ask("Press Enter to go on")
            elif choice == "2":
                break
            else:
                self.console.show("Please type 1 or 2.")
