class Battle:
    def __init__(self, first, second, console):
        self.p1, self.p2 = first, second
        self.out = console

    def _hit(self, src, dst):
        a = src.attack()
        d = dst.defend(a)
        self.out.show(f"{src.name} rolls {a.roll}, {dst.name} rolls {d.roll}")
        self.out.show(f"armor {dst.armor}, damage {d.damage}, strength {dst.strength}")
        for power in (a.ability, d.ability):
            if power:
                self.out.show(f"{power}!")

    def play_round(self):
        self._hit(self.p1, self.p2)
        if self.p2.is_alive:
            self._hit(self.p2, self.p1)

    def play(self):
        both = [self.p1, self.p2]
        while all(f.is_alive for f in both):
            self.play_round()
        for f in both:
            self.out.show(f"{f.name}: {f.strength} left")
        n = 0 if self.p1.is_alive else 1
        self.out.show(f"Player {n + 1} ({both[n].name}) wins")
        return both[n]
