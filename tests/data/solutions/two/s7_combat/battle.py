"""A fight to the finish."""

from .character import Character


class Battle:
    def __init__(self, first: Character, second: Character, console) -> None:
        self._fighters = (first, second)
        self._console = console

    def _strike(self, attacker: Character, target: Character) -> None:
        blow = attacker.attack()
        met = target.defend(blow)
        self._console.show(
            f"{attacker.name} rolls {blow.roll}, {target.name} rolls {met.roll}, "
            f"armor {target.armor}, damage {met.damage}, "
            f"strength left {target.strength}"
        )
        for ability in (blow.ability, met.ability):
            if ability:
                self._console.show(f"{ability} is used!")

    def play_round(self) -> None:
        first, second = self._fighters
        self._strike(first, second)
        if second.is_alive:
            self._strike(second, first)

    def play(self) -> Character:
        while all(f.is_alive for f in self._fighters):
            self.play_round()
        for fighter in self._fighters:
            self._console.show(f"{fighter.name} ends on {fighter.strength}")
        index = 0 if self._fighters[0].is_alive else 1
        winner = self._fighters[index]
        self._console.show(f"Player {index + 1} ({winner.name}) wins!")
        return winner
