class Battle:
    def __init__(self, first, second, console):
        self.first = first
        self.second = second
        self.console = console

    def hit(self, attacker, defender):
        a = attacker.attack()
        d = defender.defend(a)
        self.console.show(attacker.name + " rolls " + str(a.roll))
        self.console.show(defender.name + " rolls " + str(d.roll))
        self.console.show("Armor: " + str(defender.armor))
        self.console.show("Damage: " + str(d.damage))
        self.console.show("Strength left: " + str(defender.strength))
        if a.ability is not None:
            self.console.show("Ability: " + a.ability)
        if d.ability is not None:
            self.console.show("Ability: " + d.ability)

    def play_round(self):
        self.hit(self.first, self.second)
        if self.second.is_alive:
            self.hit(self.second, self.first)

    def play(self):
        while self.first.is_alive and self.second.is_alive:
            self.play_round()
        self.console.show(f"Final strengths: {self.first.strength} and {self.second.strength}")
        if self.first.is_alive:
            winner = self.first
            number = 1
        else:
            winner = self.second
            number = 2
        self.console.show(f"Player {number} wins with {winner.name}")
        return winner
