from ..given.moves import Attack, Defense
from .character import Character
from .dice import Dice


class Vampire(Character):
    def __init__(self, roller=None):
        super().__init__("Vampire", Dice(1, 12), Dice(1, 6), 1, 18, roller)

    def describe(self):
        return "Vampire - Charm: half of all attacks do nothing"

    def defend(self, attack):
        coin = self.roller.roll(2)
        if coin == 1:
            return Defense(0, 0, "Charm")
        return super().defend(attack)


class HarryPotter(Character):
    def __init__(self, roller=None):
        super().__init__("Harry Potter", Dice(2, 6), Dice(2, 6), 0, 10, roller)
        self.extra_life = True

    def describe(self):
        return "Harry Potter - Hogwarts: comes back to life once"

    def defend(self, attack):
        result = super().defend(attack)
        if self.strength == 0 and self.extra_life:
            self.extra_life = False
            self._strength = 20
            result = Defense(result.roll, result.damage, "Hogwarts")
        return result


class Barbarian(Character):
    def __init__(self, roller=None):
        super().__init__("Barbarian", Dice(2, 6), Dice(2, 6), 0, 12, roller)

    def describe(self):
        return "Barbarian - just a big sword"


class BlueMen(Character):
    def __init__(self, roller=None):
        super().__init__("Blue Men", Dice(2, 10), Dice(3, 6), 3, 12, roller)

    def describe(self):
        return "Blue Men - Mob: they lose dice as they get hurt"

    def defend(self, attack):
        outcome = super().defend(attack)
        if self.strength <= 4:
            self.defense_dice = Dice(1, 6)
        elif self.strength <= 8:
            self.defense_dice = Dice(2, 6)
        return outcome


class Medusa(Character):
    def __init__(self, roller=None):
        super().__init__("Medusa", Dice(2, 6), Dice(1, 6), 3, 8, roller)

    def describe(self):
        return "Medusa - Glare: a 12 turns you to stone"

    def attack(self):
        hit = super().attack()
        if hit.roll == 12:
            return Attack(12, True, "Glare")
        return hit


ROSTER = (Vampire, HarryPotter, Barbarian, BlueMen, Medusa)
