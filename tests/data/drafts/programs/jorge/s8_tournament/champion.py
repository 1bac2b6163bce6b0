"""A sixth fighter, of your own invention."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.moves import Attack, Defense
from ..given.roller import Roller
from ..s7_combat.character import Character
from ..s7_combat.dice import Dice


class Champion(Character):
    def __init__(self, roller=None):
        super().__init__("Robot", Dice(2, 6), Dice(2, 6), 1, 15, roller)

    def describe(self):
        return "Robot - Reboot"

    def attack(self):
        at = super().attack()
        if at.roll <= 4:
            return Attack(8, False, "Reboot")
        return at
