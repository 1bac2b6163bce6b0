from ..given.moves import Attack, Defense
from .character import Character
from .dice import Dice


class Vampire(Character):
    def __init__(self, roller=None):
        super().__init__("Vampire", Dice(1, 12), Dice(1, 6), 1, 18, roller)

    def describe(self):
        return "Vampire: uses Charm to dodge attacks"

    def defend(self, attack):
        if self.roller.roll(2) == 1:
            return Defense(0, 0, "Charm")
        return super().defend(attack)


class HarryPotter(Character):
    def __init__(self, roller=None):
        super().__init__("Harry Potter", Dice(2, 6), Dice(2, 6), 0, 10, roller)
        self.revived = False

    def describe(self):
        return "Harry Potter: Hogwarts brings him back once"

    def defend(self, attack):
        result = super().defend(attack)
        if self.strength == 0 and not self.revived:
            self.revived = True
            self._strength = 20
            return Defense(result.roll, result.damage, "Hogwarts")
        return result


class Barbarian(Character):
    def __init__(self, roller=None):
        super().__init__("Barbarian", Dice(2, 6), Dice(2, 6), 0, 12, roller)

    def describe(self):
        return "Barbarian: just a big sword"


class BlueMen(Character):
    def __init__(self, roller=None):
        super().__init__("Blue Men", Dice(2, 10), Dice(3, 6), 3, 12, roller)

    def describe(self):
        return "Blue Men: a Mob that shrinks when hurt"

    def defend(self, attack):
        defense = super().defend(attack)
        if self.strength <= 4:
            self.defense_dice = Dice(1, 6)
        elif self.strength <= 8:
            self.defense_dice = Dice(2, 6)
        return defense


class Medusa(Character):
    def __init__(self, roller=None):
        super().__init__("Medusa", Dice(2, 6), Dice(1, 6), 3, 8, roller)

    def describe(self):
        return "Medusa: her Glare turns you to stone"

    def attack(self):
        attack = super().attack()
        if attack.roll == 12:
            return Attack(12, True, "Glare")
        return attack


ROSTER = (Vampire, HarryPotter, Barbarian, BlueMen, Medusa)
