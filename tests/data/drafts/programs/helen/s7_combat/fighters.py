"""The five fighters. Each is built like Vampire(roller=None)."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.moves import Attack, Defense
from ..given.roller import Roller
from .character import Character
from .dice import Dice


class Barbarian(Character):
    def __init__(self, roller=None):
        super().__init__("Barbarian", Dice(2, 6), Dice(2, 6), armor=0, strength=12, roller=roller)

    def describe(self):
        return f"{self.name} is an ordinary fighter."


class Medusa(Character):
    def __init__(self, roller=None):
        super().__init__("Medusa", Dice(2, 6), Dice(1, 6), armor=3, strength=8, roller=roller)

    def describe(self):
        return f"{self.name} uses Glare."

    def attack(self):
        usual = super().attack()
        if usual.roll == 12:
            return Attack(roll=12, lethal=True, ability="Glare")
        else:
            return usual


class Vampire(Character):
    def __init__(self, roller=None):
        super().__init__("Vampire", Dice(1, 12), Dice(1, 6), armor=1, strength=18, roller=roller)

    def describe(self):
        return f"{self.name} uses Charm."

    def defend(self, attack):
        if self.thrower.roll(2) == 1:
            return Defense(roll=0, damage=0, ability="Charm")
        else:
            return super().defend(attack)


class BlueMen(Character):
    def __init__(self, roller=None):
        super().__init__("Blue Men", Dice(2, 10), Dice(3, 6), armor=3, strength=12, roller=roller)

    def describe(self):
        return f"{self.name} use Mob."

    def defend(self, attack):
        usual = super().defend(attack)
        if self.strength >= 9:
            men = 3
        elif self.strength >= 5:
            men = 2
        else:
            men = 1
        self.defense_dice = Dice(men, 6)
        return usual


class HarryPotter(Character):
    def __init__(self, roller=None):
        super().__init__("Harry Potter", Dice(2, 6), Dice(2, 6), armor=0, strength=10, roller=roller)
        self.first_life = True

    def describe(self):
        return f"{self.name} uses Hogwarts."

    def defend(self, attack):
        usual = super().defend(attack)
        if self.strength == 0 and self.first_life:
            self.first_life = False
            self._health = 20
            return Defense(usual.roll, usual.damage, ability="Hogwarts")
        return usual


ROSTER = (Vampire, HarryPotter, Barbarian, BlueMen, Medusa)
