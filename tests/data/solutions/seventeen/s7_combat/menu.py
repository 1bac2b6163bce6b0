from .battle import Battle
from .fighters import ROSTER


class Menu:
    def __init__(self, console, roster=ROSTER, roller=None):
        self.console = console
        self.roster = roster
        self.roller = roller

    def pick(self, who):
        for i in range(len(self.roster)):
            self.console.show(f"{i + 1}. {self.roster[i]().name}")
        while True:
            text = self.console.ask(who + ", pick a fighter:").strip()
            for n in range(1, len(self.roster) + 1):
                if text == str(n):
                    return self.roster[n - 1](self.roller)
            self.console.show("That is not a fighter.")

    def run(self):
        running = True
        while running:
            choice = self.console.ask("1 to play, 2 to quit:").strip()
            if choice == "1":
                p1 = self.pick("Player 1")
                p2 = self.pick("Player 2")
                self.console.show(p1.describe())
                self.console.show(p2.describe())
                fight = Battle(p1, p2, self.console)
                fight.play()
                self.console.ask("Press Enter to go on")
            elif choice == "2":
                running = False
            else:
                self.console.show("Please type 1 or 2.")
