class Battle:
    def __init__(self, first, second, console):
        self.p1 = first
        self.p2 = second
        self.out = console

    def report(self, who, target, att, dfn):
        text = "{} attacks: {}".format(who.name, att.roll)
        text += "\n{} defends: {}".format(target.name, dfn.roll)
        text += "\narmor {} / damage {}".format(target.armor, dfn.damage)
        text += "\nstrength now {}".format(target.strength)
        if att.ability != None:
            text += "\nability: " + att.ability
        if dfn.ability != None:
            text += "\nability: " + dfn.ability
        self.out.show(text)

    def play_round(self):
        a1 = self.p1.attack()
        d1 = self.p2.defend(a1)
        self.report(self.p1, self.p2, a1, d1)
        if not self.p2.is_alive:
            return
        # strike back
        a2 = self.p2.attack()
        d2 = self.p1.defend(a2)
        self.report(self.p2, self.p1, a2, d2)

    def play(self):
        champion = None
        while champion is None:
            if not self.p2.is_alive:
                champion = self.p1
                label = "Player 1"
            elif not self.p1.is_alive:
                champion = self.p2
                label = "Player 2"
            else:
                self.play_round()
        self.out.show("Final strengths: {} and {}".format(self.p1.strength, self.p2.strength))
        self.out.show("{} wins as {}".format(label, champion.name))
        return champion
