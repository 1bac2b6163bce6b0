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
        return "The Barbarian has no ability."


class Medusa(Character):
    def __init__(self, roller=None):
        super().__init__("Medusa", Dice(2, 6), Dice(1, 6), 3, 8, roller)

    def describe(self):
        return "Medusa can Glare."

    def attack(self):
        myAttack = super().attack()
        if myAttack.roll == 12:
            myAttack = Attack(12, lethal=True, ability="Glare")
        return myAttack


class Vampire(Character):
    def __init__(self, roller=None):
        super().__init__("Vampire", Dice(1, 12), Dice(1, 6), 1, 18, roller)

    def describe(self):
        return "The Vampire can Charm."

    def defend(self, attack):
        coin = self._diceRoller.roll(2)
        if coin == 1:
            return Defense(0, 0, "Charm")
        return super().defend(attack)


class BlueMen(Character):
    def __init__(self, roller=None):
        super().__init__("Blue Men", Dice(2, 10), Dice(3, 6), 3, 12, roller)

    def describe(self):
        return "The Blue Men are a Mob."

    def defend(self, attack):
        result = super().defend(attack)
        lostSoFar = 12 - self.strength
        diceLeft = 3 - lostSoFar // 4
        self.defense_dice = Dice(max(diceLeft, 1), 6)
        return result


class HarryPotter(Character):
    def __init__(self, roller=None):
        super().__init__("Harry Potter", Dice(2, 6), Dice(2, 6), 0, 10, roller)
        self.usedHogwarts = False

    def describe(self):
        return "Harry Potter has Hogwarts."

    def defend(self, attack):
        result = super().defend(attack)
        if self.strength == 0 and self.usedHogwarts == False:
            self.usedHogwarts = True
            self._strengthLeft = 20
            return Defense(result.roll, result.damage, "Hogwarts")
        return result


ROSTER = (Vampire, HarryPotter, Barbarian, BlueMen, Medusa)
