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
        return self.name


class Medusa(Character):
    def __init__(self, roller=None):
        super().__init__("Medusa", Dice(2, 6), Dice(1, 6), 3, 8, roller)

    def describe(self):
        return self.name + " (Glare)"

    def attack(self):
        n = super().attack().roll
        if n == 12:
            return Attack(n, lethal=True, ability="Glare")
        return Attack(n)


class Vampire(Character):
    def __init__(self, roller=None):
        super().__init__("Vampire", Dice(1, 12), Dice(1, 6), 1, 18, roller)

    def describe(self):
        return self.name + " (Charm)"

    def defend(self, attack):
        if self._r.roll(2) == 2:
            return super().defend(attack)
        return Defense(0, 0, ability="Charm")


class BlueMen(Character):
    def __init__(self, roller=None):
        super().__init__("Blue Men", Dice(2, 10), Dice(3, 6), 3, 12, roller)

    def describe(self):
        return self.name + " (Mob)"

    def defend(self, attack):
        res = super().defend(attack)
        self.defense_dice = Dice(max(1, (self.strength + 3) // 4), 6)
        return res


class HarryPotter(Character):
    def __init__(self, roller=None):
        super().__init__("Harry Potter", Dice(2, 6), Dice(2, 6), 0, 10, roller)
        self.spare = 1

    def describe(self):
        return self.name + " (Hogwarts)"

    def defend(self, attack):
        res = super().defend(attack)
        if not self.is_alive and self.spare:
            self.spare = 0
            self._life = 20
            res = Defense(res.roll, res.damage, "Hogwarts")
        return res


ROSTER = (Vampire, HarryPotter, Barbarian, BlueMen, Medusa)
