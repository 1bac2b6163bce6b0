from .battle import Battle
from .fighters import ROSTER


class Menu:
    def __init__(self, console, roster=ROSTER, roller=None):
        self.console = console
        self.roster = roster
        self.roller = roller

    def ask_for_number(self, question, biggest):
        while True:
            reply = self.console.ask(question)
            reply = reply.strip()
            for number in range(1, biggest + 1):
                if reply == str(number):
                    return number
            self.console.show("Sorry, that is not one of the choices.")

    def pick_fighter(self, who):
        for i in range(len(self.roster)):
            example = self.roster[i]()
            self.console.show(str(i + 1) + ". " + example.name)
        picked = self.ask_for_number(who + ", choose a fighter:", len(self.roster))
        fighter_class = self.roster[picked - 1]
        return fighter_class(self.roller)

    def run(self):
        keep_going = True
        while keep_going:
            option = self.ask_for_number("Type 1 to play or 2 to quit:", 2)
            if option == 2:
                keep_going = False
            else:
                fighter_one = self.pick_fighter("Player 1")
                fighter_two = self.pick_fighter("Player 2")
                self.console.show(fighter_one.describe())
                self.console.show(fighter_two.describe())
                battle = Battle(fighter_one, fighter_two, self.console)
                battle.play()
                self.console.ask("Press Enter to go back to the menu")
