"""The five fighters. Each is built like Vampire(roller=None)."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.moves import Attack, Defense
from ..given.roller import Roller
from .character import Character
from .dice import Dice


class Barbarian(Character):
    def __init__(self, roller=None):
        super().__init__("Barbarian", Dice(2, 6), Dice(2, 6), 0, 12, roller)

    def describe(self):
        return "Barbarian: smash"


class Medusa(Character):
    def __init__(self, roller=None):
        super().__init__("Medusa", Dice(2, 6), Dice(1, 6), 3, 8, roller)

    def describe(self):
        return "Medusa: Glare"

    def attack(self):
        hit = super().attack()
        if hit.roll != 12:
            return hit
        return Attack(12, True, "Glare")


class Vampire(Character):
    def __init__(self, roller=None):
        super().__init__("Vampire", Dice(1, 12), Dice(1, 6), 1, 18, roller)

    def describe(self):
        return "Vampire: Charm"

    def defend(self, attack):
        charmed = self.rng.roll(2) == 1
        return Defense(0, 0, "Charm") if charmed else super().defend(attack)


class BlueMen(Character):
    def __init__(self, roller=None):
        super().__init__("Blue Men", Dice(2, 10), Dice(3, 6), 3, 12, roller)

    def describe(self):
        return "Blue Men: Mob"

    def defend(self, attack):
        res = super().defend(attack)
        self.defense_dice.count = max(1, 3 - self._taken // 4)
        return res


class HarryPotter(Character):
    def __init__(self, roller=None):
        super().__init__("Harry Potter", Dice(2, 6), Dice(2, 6), 0, 10, roller)

    def describe(self):
        return "Harry Potter: Hogwarts"

    def defend(self, attack):
        res = super().defend(attack)
        if not self.is_alive and self._max == 10:  # respawn
            self._max = 20
            self._taken = 0
            return Defense(res.roll, res.damage, "Hogwarts")
        return res


ROSTER = (Vampire, HarryPotter, Barbarian, BlueMen, Medusa)
