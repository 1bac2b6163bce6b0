"""One fight to the finish."""

from .character import Character


class Battle:
    def __init__(self, first: Character, second: Character, console) -> None:
        self._fighters = (first, second)
        self._console = console

    def _strike(self, attacker: Character, defender: Character) -> None:
        attack = attacker.attack()
        defense = defender.defend(attack)
        parts = [
            f"{attacker.name} rolls {attack.roll}",
            f"{defender.name} rolls {defense.roll}",
            f"armor {defender.armor}",
            f"damage {defense.damage}",
            f"strength {defender.strength}",
        ]
        parts += [move.ability for move in (attack, defense) if move.ability]
        self._console.show(", ".join(parts))

    def play_round(self) -> None:
        first, second = self._fighters
        self._strike(first, second)
        if second.is_alive:
            self._strike(second, first)

    def play(self) -> Character:
        while all(f.is_alive for f in self._fighters):
            self.play_round()
        for fighter in self._fighters:
            self._console.show(f"{fighter.name} finishes with strength {fighter.strength}")
        index = 0 if self._fighters[0].is_alive else 1
        winner = self._fighters[index]
        self._console.show(f"Player {index + 1} ({winner.name}) wins!")
        return winner
