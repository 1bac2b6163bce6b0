class Battle:
    def __init__(self, first, second, console):
        self.first = first
        self.second = second
        self.console = console

    def strike(self, attacker, defender):
        attack = attacker.attack()
        defense = defender.defend(attack)
        self.console.show(attacker.name + " attacks with " + str(attack.roll))
        self.console.show(defender.name + " defends with " + str(defense.roll))
        self.console.show("Armor: " + str(defender.armor))
        self.console.show("Damage: " + str(defense.damage))
        self.console.show("Strength left: " + str(defender.strength))
        if attack.ability is not None:
            self.console.show(attack.ability + "!")
        if defense.ability is not None:
            self.console.show(defense.ability + "!")

    def play_round(self):
        self.strike(self.first, self.second)
        if self.second.is_alive:
            self.strike(self.second, self.first)

    def play(self):
        while self.first.is_alive and self.second.is_alive:
            self.play_round()
        self.console.show(self.first.name + ": " + str(self.first.strength))
        self.console.show(self.second.name + ": " + str(self.second.strength))
        if self.first.is_alive:
            self.console.show("Player 1 wins with " + self.first.name)
            return self.first
        else:
            self.console.show("Player 2 wins with " + self.second.name)
            return self.second
