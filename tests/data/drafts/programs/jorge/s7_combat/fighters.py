"""The five fighters. Each is built like Vampire(roller=None)."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.moves import Attack, Defense
from ..given.roller import Roller
from .character import Character
from .dice import Dice


class Barbarian(Character):
    def __init__(self, roller=None):
        Character.__init__(self, "Barbarian", Dice(2, 6), Dice(2, 6), 0, 12, roller)

    def describe(self):
        return "Barbarian - nothing special"


class Medusa(Character):
    def __init__(self, roller=None):
        Character.__init__(self, "Medusa", Dice(2, 6), Dice(1, 6), 3, 8, roller)

    def describe(self):
        return "Medusa - Glare"

    def attack(self):
        at = super().attack()
        return Attack(12, True, "Glare") if at.roll == 12 else at


class Vampire(Character):
    def __init__(self, roller=None):
        Character.__init__(self, "Vampire", Dice(1, 12), Dice(1, 6), 1, 18, roller)

    def describe(self):
        return "Vampire - Charm"

    def defend(self, attack):
        if self.rl.roll(2) != 1:
            return super().defend(attack)
        return Defense(0, 0, "Charm")


class BlueMen(Character):
    def __init__(self, roller=None):
        Character.__init__(self, "Blue Men", Dice(2, 10), Dice(3, 6), 3, 12, roller)

    def describe(self):
        return "Blue Men - Mob"

    def defend(self, attack):
        df = super().defend(attack)
        if self._st < 9:
            self.defense_dice = Dice(2, 6)
        if self._st < 5:
            self.defense_dice = Dice(1, 6)
        return df


class HarryPotter(Character):
    def __init__(self, roller=None):
        Character.__init__(self, "Harry Potter", Dice(2, 6), Dice(2, 6), 0, 10, roller)
        self.deaths = 0

    def describe(self):
        return "Harry Potter - Hogwarts"

    def defend(self, attack):
        df = super().defend(attack)
        if self._st == 0:
            self.deaths += 1
            if self.deaths == 1:
                self._st = 20
                return Defense(df.roll, df.damage, "Hogwarts")
        return df


ROSTER = (Vampire, HarryPotter, Barbarian, BlueMen, Medusa)
