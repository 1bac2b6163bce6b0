"""A sixth fighter, of your own invention."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.moves import Attack, Defense
from ..given.roller import Roller
from ..s7_combat.character import Character
from ..s7_combat.dice import Dice


class Champion(Character):
    def __init__(self, roller=None):
        super().__init__("Pirate", Dice(2, 6), Dice(2, 6), 1, 15, roller)

    def describe(self):
        return "Pirate: Cannon adds 3 to a roll of 7"

    def attack(self):
        a = super().attack()
        if a.roll == 7:
            return Attack(10, ability="Cannon")
        return a
