class Battle:
    def __init__(self, first, second, console):
        self.p1 = first
        self.p2 = second
        self.console = console

    def play_round(self):
        att = self.p1
        dfn = self.p2
        strikes = 0
        while strikes < 2 and att.is_alive:
            a = att.attack()
            d = dfn.defend(a)
            text = f"{att.name} attacks with {a.roll}. {dfn.name} defends with {d.roll}."
            text += f" Armor {dfn.armor}, damage {d.damage}, strength {dfn.strength}."
            if a.ability:
                text += " " + a.ability + "!"
            if d.ability:
                text += " " + d.ability + "!"
            self.console.show(text)
            att, dfn = dfn, att
            strikes += 1

    def play(self):
        over = False
        while not over:
            self.play_round()
            if not self.p1.is_alive or not self.p2.is_alive:
                over = True
        self.console.show(f"Final strengths: {self.p1.strength} and {self.p2.strength}")
        if self.p1.is_alive:
            winner = self.p1
            number = 1
        else:
            winner = self.p2
            number = 2
        self.console.show(f"Player {number} ({winner.name}) wins")
        return winner
