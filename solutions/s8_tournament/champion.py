"""A sixth fighter, of your own invention."""

import run_button  # lets you run this file by itself

from ..given.moves import Attack, Defense
from ..given.roller import Roller
from ..s7_combat.character import Character
from ..s7_combat.dice import Dice


class Champion(Character):
    """Built like Champion(roller=None). You choose its name, its numbers and its ability."""

    def __init__(self, roller: Roller | None = None) -> None:
        super().__init__("Berserker", Dice(2, 6), Dice(1, 6), armor=2, strength=15, roller=roller)
        self._wounds = 0

    def describe(self) -> str:
        return f"{self.name}: Rage adds 1 to her attacks for every wound that she has taken."

    def attack(self) -> Attack:
        attack = super().attack()
        if self._wounds == 0:
            return attack
        return Attack(attack.roll + self._wounds, ability="Rage")

    def defend(self, attack: Attack) -> Defense:
        defense = super().defend(attack)
        if defense.damage > 0:
            self._wounds += 1
        return defense
