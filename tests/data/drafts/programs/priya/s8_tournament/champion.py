"""A sixth fighter, of your own invention."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.moves import Attack, Defense
from ..given.roller import Roller
from ..s7_combat.character import Character
from ..s7_combat.dice import Dice


class Champion(Character):
    def __init__(self, roller=None):
        super().__init__("Tiger", Dice(2, 6), Dice(2, 6), 1, 15, roller)
        self.swipes = 0

    def describe(self):
        return "The Tiger can Pounce on every third attack."

    def attack(self):
        self.swipes += 1
        normal = super().attack()
        if self.swipes % 3 == 0:
            return Attack(normal.roll + 2, ability="Pounce")
        return normal
