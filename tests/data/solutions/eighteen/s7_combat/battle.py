"""Two fighters, to the end."""


class Battle:
    def __init__(self, first, second, console):
        self._sides = [first, second]
        self._console = console

    def _exchange(self, striker, target):
        blow = striker.attack()
        guard = target.defend(blow)
        parts = [
            f"{striker.name} rolls {blow.roll}",
            f"{target.name} rolls {guard.roll}",
            f"armor {target.armor}",
            f"damage {guard.damage}",
            f"strength {target.strength}",
        ]
        for power in (blow.ability, guard.ability):
            if power:
                parts.append(power)
        self._console.show(", ".join(parts))

    def play_round(self):
        one, two = self._sides
        self._exchange(one, two)
        if not two.is_alive:
            return
        self._exchange(two, one)

    def play(self):
        while all(f.is_alive for f in self._sides):
            self.play_round()
        for fighter in self._sides:
            self._console.show(f"{fighter.name} ends on {fighter.strength}")
        seat = 0 if self._sides[0].is_alive else 1
        champion = self._sides[seat]
        self._console.show(f"Player {seat + 1} ({champion.name}) is the winner")
        return champion
