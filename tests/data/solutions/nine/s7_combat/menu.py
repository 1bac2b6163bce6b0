from .battle import Battle
from .fighters import ROSTER


class Menu:
    def __init__(self, console, roster=ROSTER, roller=None):
        self.__console = console
        self.__roster = roster
        self.__roller = roller

    def __readInt(self, prompt, maximum):
        while True:
            line = self.__console.ask(prompt).strip()
            for number in range(1, maximum + 1):
                if line == str(number):
                    return number
            self.__console.show("Invalid input, try again.")

    def __selectFighter(self, playerNumber):
        for i in range(len(self.__roster)):
            sample = self.__roster[i]()
            self.__console.show(str(i + 1) + ". " + sample.name)
        prompt = "Player " + str(playerNumber) + ", choose your fighter:"
        choice = self.__readInt(prompt, len(self.__roster))
        fighterClass = self.__roster[choice - 1]
        return fighterClass(self.__roller)

    def run(self):
        running = True
        while running:
            option = self.__readInt("1 to play, 2 to quit:", 2)
            if option == 1:
                fighter1 = self.__selectFighter(1)
                fighter2 = self.__selectFighter(2)
                self.__console.show(fighter1.describe())
                self.__console.show(fighter2.describe())
                battle = Battle(fighter1, fighter2, self.__console)
                battle.play()
                self.__console.ask("Press Enter to continue")
            else:
                running = False
