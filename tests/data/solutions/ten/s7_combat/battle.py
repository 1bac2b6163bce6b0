"""Two fighters, to the end."""


def strike_lines(attacker, target, blow, reply):
    lines = [
        f"{attacker.name} rolls {blow.roll}",
        f"{target.name} rolls {reply.roll}, with armor {target.armor}",
        f"{reply.damage} damage, {target.strength} strength left",
    ]
    for ability in (blow.ability, reply.ability):
        if ability:
            lines.append(f"** {ability} **")
    return lines


class Battle:
    def __init__(self, first, second, console):
        self.fighters = [first, second]
        self.console = console

    def _both_standing(self):
        return all(fighter.is_alive for fighter in self.fighters)

    def _strike(self, attacker, target):
        blow = attacker.attack()
        reply = target.defend(blow)
        for line in strike_lines(attacker, target, blow, reply):
            self.console.show(line)

    def _show_strengths(self):
        for fighter in self.fighters:
            self.console.show(f"{fighter.name} finishes with strength {fighter.strength}")

    def play_round(self):
        first, second = self.fighters
        self._strike(first, second)
        if second.is_alive:
            self._strike(second, first)

    def play(self):
        while self._both_standing():
            self.play_round()
        self._show_strengths()
        for number, fighter in enumerate(self.fighters, start=1):
            if fighter.is_alive:
                self.console.show(f"Player {number} ({fighter.name}) is the champion")
                return fighter
