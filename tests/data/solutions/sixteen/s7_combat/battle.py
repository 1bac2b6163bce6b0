class Battle:
    def __init__(self, first, second, console):
        self._fighters = [first, second]
        self._console = console

    def _exchange(self, striker, target):
        attack = striker.attack()
        defense = target.defend(attack)
        lines = [
            f"{striker.name} attacks with {attack.roll}",
            f"{target.name} defends with {defense.roll}, armor {target.armor}",
            f"damage {defense.damage}, strength left {target.strength}",
        ]
        for ability in (attack.ability, defense.ability):
            if ability:
                lines.append(f"{ability} was used!")
        self._console.show("\n".join(lines))

    def _over(self):
        return not all(f.is_alive for f in self._fighters)

    def play_round(self):
        one, two = self._fighters
        self._exchange(one, two)
        if not two.is_alive:
            return
        self._exchange(two, one)

    def play(self):
        while not self._over():
            self.play_round()
        for fighter in self._fighters:
            self._console.show(f"{fighter.name} ends on {fighter.strength}")
        for place, fighter in enumerate(self._fighters, start=1):
            if fighter.is_alive:
                self._console.show(f"Player {place} ({fighter.name}) is the winner")
                return fighter
