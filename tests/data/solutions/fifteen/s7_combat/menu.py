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
        reply = self.console.ask(who + ", pick a fighter").strip()
        while reply not in allowed:
            self.console.show("That is not on the list")
            reply = self.console.ask(who + ", pick a fighter").strip()
        kind = self.roster[int(reply) - 1]
        return kind(self.roller)

    def run(self):
        running = True
        while running:
            option = self.console.ask("1 to play, 2 to quit").strip()
            if option == "1":
                p1 = self.pick("Player 1")
                p2 = self.pick("Player 2")
                self.console.show(p1.describe())
                self.console.show(p2.describe())
                battle = Battle(p1, p2, self.console)
                battle.play()
                self.console.ask("Press Enter to go on")
            elif option == "2":
                running = False
            else:
                self.console.show("Please type 1 or 2")
