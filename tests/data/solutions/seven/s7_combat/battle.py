class Battle:
    def __init__(self, first, second, console):
        self.first = first
        self.second = second
        self.console = console

    def do_one_hit(self, attacker, defender):
        attack = attacker.attack()
        defense = defender.defend(attack)
        self.console.show(attacker.name + " attacks and rolls " + str(attack.roll))
        if attack.ability is not None:
            self.console.show(attacker.name + " uses " + attack.ability)
        self.console.show(defender.name + " defends and rolls " + str(defense.roll))
        if defense.ability is not None:
            self.console.show(defender.name + " uses " + defense.ability)
        self.console.show("Armor: " + str(defender.armor))
        self.console.show("Damage: " + str(defense.damage))
        self.console.show("Strength left: " + str(defender.strength))

    def play_round(self):
        self.do_one_hit(self.first, self.second)
        if self.second.is_alive:
            self.do_one_hit(self.second, self.first)

    def play(self):
        while self.first.is_alive and self.second.is_alive:
            self.play_round()
        self.console.show(self.first.name + " ends on " + str(self.first.strength))
        self.console.show(self.second.name + " ends on " + str(self.second.strength))
        if self.first.is_alive:
            winner = self.first
            label = "Player 1"
        else:
            winner = self.second
            label = "Player 2"
        self.console.show(label + " wins with " + winner.name)
        return winner
