"""A fight to the end."""


class Battle:
    def __init__(self, first, second, console):
        self._fighters = [first, second]
        self._console = console

    def _strike(self, hitter, target):
        blow = hitter.attack()
        reply = target.defend(blow)
        report = [
            f"{hitter.name} rolls {blow.roll}, {target.name} rolls {reply.roll}",
            f"armor {target.armor}, damage {reply.damage}",
            f"{target.name} has {target.strength} strength left",
        ]
        for move in (blow, reply):
            if move.ability:
                report.append(f"Ability used: {move.ability}")
        self._console.show("\n".join(report))

    def play_round(self):
        a, b = self._fighters
        self._strike(a, b)
        if not b.is_alive:
            return
        self._strike(b, a)

    def play(self):
        while all(f.is_alive for f in self._fighters):
            self.play_round()
        for fighter in self._fighters:
            self._console.show(f"Final strength of {fighter.name}: {fighter.strength}")
        index = 0 if self._fighters[0].is_alive else 1
        champion = self._fighters[index]
        self._console.show(f"Player {index + 1} ({champion.name}) wins!")
        return champion
