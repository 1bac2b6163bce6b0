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
        return "Barbarian, just big"


class Medusa(Character):
    def __init__(self, roller=None):
        super().__init__("Medusa", Dice(2, 6), Dice(1, 6), 3, 8, roller)

    def describe(self):
        return "Medusa has Glare"

    def attack(self):
        a = super().attack()
        if a.roll == 12:
            return Attack(12, True, "Glare")
        return a


class Vampire(Character):
    def __init__(self, roller=None):
        super().__init__("Vampire", Dice(1, 12), Dice(1, 6), 1, 18, roller)

    def describe(self):
        return "Vampire has Charm"

    def defend(self, attack):
        if self.roller.roll(2) == 1:
            return Defense(0, 0, "Charm")
        return super().defend(attack)


class BlueMen(Character):
    def __init__(self, roller=None):
        super().__init__("Blue Men", Dice(2, 10), Dice(3, 6), 3, 12, roller)

    def describe(self):
        return "Blue Men have Mob"

    def defend(self, attack):
        d = super().defend(attack)
        if self.strength <= 4:
            self.defense_dice = Dice(1, 6)
        elif self.strength <= 8:
            self.defense_dice = Dice(2, 6)
        return d


class HarryPotter(Character):
    def __init__(self, roller=None):
        super().__init__("Harry Potter", Dice(2, 6), Dice(2, 6), 0, 10, roller)
        self.came_back = False

    def describe(self):
        return "Harry Potter has Hogwarts"

    def defend(self, attack):
        d = super().defend(attack)
        if self._hp == 0 and not self.came_back:
            self.came_back = True
            self._hp = 20
            return Defense(d.roll, d.damage, "Hogwarts")
        return d


ROSTER = (Vampire, HarryPotter, Barbarian, BlueMen, Medusa)
