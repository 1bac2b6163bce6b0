from .battle import Battle
from .fighters import ROSTER


class Menu:
    def __init__(self, console, roster=ROSTER, roller=None):
        self.console = console
        self.roster = roster
        self.roller = roller

    def pick_fighter(self, who):
        allowed = []
        for i in range(len(self.roster)):
            example = self.roster[i]()
            self.console.show(str(i + 1) + ". " + example.name)
            allowed.append(str(i + 1))
        reply = self.console.ask(who + ", pick a fighter:").strip()
        while reply not in allowed:
            self.console.show("Please type one of the numbers.")
            reply = self.console.ask(who + ", pick a fighter:").strip()
        fighter_class = self.roster[int(reply) - 1]
        return fighter_class(self.roller)

    def run(self):
        running = True
        while running:
            choice = self.console.ask("1 to play, 2 to quit:").strip()
            if choice == "1":
                fighter1 = self.pick_fighter("Player 1")
                fighter2 = self.pick_fighter("Player 2")
                self.console.show(fighter1.describe())
                self.console.show(fighter2.describe())
                battle = Battle(fighter1, fighter2, self.console)
                battle.play()
                self.console.ask("Press Enter to go back to the menu")
            elif choice == "2":
                running = False
            else:
                self.console.show("Please type 1 or 2.")
