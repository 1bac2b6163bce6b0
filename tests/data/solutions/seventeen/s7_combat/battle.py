class Battle:
    def __init__(self, first, second, console):
        self.first = first
        self.second = second
        self.console = console

    def hit(self, attacker, defender):
        a = attacker.attack()
        d = defender.defend(a)
        self.console.show(f"{attacker.name} attacks with {a.roll}")
        self.console.show(f"{defender.name} rolls {d.roll}, armor {defender.armor}")
        self.console.show(f"Damage {d.damage}, strength left {defender.strength}")
        if a.ability is not None:
            self.console.show("Attack ability: " + a.ability)
        if d.ability is not None:
            self.console.show("Defense ability: " + d.ability)

    def play_round(self):
        self.hit(self.first, self.second)
        if self.second.is_alive:
            self.hit(self.second, self.first)

    def play(self):
        while self.first.is_alive and self.second.is_alive:
            self.play_round()
        self.console.show(f"Final strengths: {self.first.strength} and {self.second.strength}")
        if self.first.is_alive:
            self.console.show(f"Player 1 wins with {self.first.name}")
            return self.first
        else:
            self.console.show(f"Player 2 wins with {self.second.name}")
            return self.second
