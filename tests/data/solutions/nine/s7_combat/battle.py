class Battle:
    def __init__(self, first, second, console):
        self.__first = first
        self.__second = second
        self.__console = console

    def __doAttack(self, attacker, defender):
        attack = attacker.attack()
        defense = defender.defend(attack)
        text = attacker.name + " attacks with " + str(attack.roll) + "\n"
        text += defender.name + " defends with " + str(defense.roll) + "\n"
        text += "Armor: " + str(defender.armor) + "\n"
        text += "Damage: " + str(defense.damage) + "\n"
        text += "Strength left: " + str(defender.strength)
        if attack.ability is not None:
            text += "\nAbility used: " + attack.ability
        if defense.ability is not None:
            text += "\nAbility used: " + defense.ability
        self.__console.show(text)

    def play_round(self):
        self.__doAttack(self.__first, self.__second)
        if self.__second.is_alive:
            self.__doAttack(self.__second, self.__first)

    def play(self):
        while self.__first.is_alive and self.__second.is_alive:
            self.play_round()
        self.__console.show(self.__first.name + " ends on " + str(self.__first.strength))
        self.__console.show(self.__second.name + " ends on " + str(self.__second.strength))
        if self.__first.is_alive:
            winner = self.__first
            label = "Player 1"
        else:
            winner = self.__second
            label = "Player 2"
        self.__console.show(label + " wins with " + winner.name + "!")
        return winner
