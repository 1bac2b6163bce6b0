from stages.s7_combat.battle import Battle
from stages.s7_combat.fighters import ROSTER


class Menu:
    def __init__(self, console, roster=ROSTER, roller=None):
        self.io = console
        self.options = list(roster)
        self.rng = roller

    def get_number(self, question, highest):
        valid = [str(x) for x in range(1, highest + 1)]
        text = self.io.ask(question).strip()
        while text not in valid:
            self.io.show("Invalid choice")
            text = self.io.ask(question).strip()
        return int(text)

    def one_game(self):
        number = 1
        for cls in self.options:
            self.io.show("{} = {}".format(number, cls().name))
            number += 1
        pick1 = self.get_number("Player 1 fighter?", len(self.options))
        pick2 = self.get_number("Player 2 fighter?", len(self.options))
        f1 = self.options[pick1 - 1](self.rng)
        f2 = self.options[pick2 - 1](self.rng)
        self.io.show(f1.describe())
        self.io.show(f2.describe())
        Battle(f1, f2, self.io).play()
        self.io.ask("[Enter]")

    def run(self):
        running = True
        while running:
            if self.get_number("1 = play, 2 = quit", 2) == 2:
                running = False
            else:
                self.one_game()
