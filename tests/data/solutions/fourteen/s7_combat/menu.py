from stages.s7_combat.battle import Battle
from stages.s7_combat.fighters import ROSTER


class Menu:
    def __init__(self, console, roster=ROSTER, roller=None):
        self.console = console
        self.roster = roster
        self.roller = roller

    def get_number(self, question, biggest):
        valid = False
        while not valid:
            text = self.console.ask(question).strip()
            try:
                n = int(text)
                if 1 <= n <= biggest and text == str(n):
                    valid = True
            except ValueError:
                pass
            if not valid:
                self.console.show("Invalid, try again")
        return n

    def run(self):
        running = True
        while running:
            if self.get_number("1) Play 2) Quit ", 2) == 2:
                running = False
            else:
                chosen = []
                while len(chosen) < 2:
                    for i in range(len(self.roster)):
                        self.console.show(str(i + 1) + ") " + self.roster[i]().name)
                    k = self.get_number(f"Player {len(chosen) + 1}, pick: ", len(self.roster))
                    chosen.append(self.roster[k - 1](self.roller))
                for f in chosen:
                    self.console.show(f.describe())
                Battle(chosen[0], chosen[1], self.console).play()
                self.console.ask("Press Enter ")
