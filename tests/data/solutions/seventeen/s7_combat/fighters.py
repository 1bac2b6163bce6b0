from ..given.moves import Attack, Defense
from .character import Character
from .dice import Dice


class Vampire(Character):
    def __init__(self, roller=None):
        super().__init__("Vampire", Dice(1, 12), Dice(1, 6), 1, 18, roller)

    def describe(self):
        return "Vampire: can Charm his attacker"

    def defend(self, attack):
        coin = self.roller.roll(2)
        if coin == 1:
            return Defense(0, 0, "Charm")
        return super().defend(attack)


class HarryPotter(Character):
    def __init__(self, roller=None):
        super().__init__("Harry Potter", Dice(2, 6), Dice(2, 6), 0, 10, roller)
        self.came_back = False

    def describe(self):
        return "Harry Potter: Hogwarts brings him back once"

    def defend(self, attack):
        result = super().defend(attack)
        if self.strength == 0 and not self.came_back:
            self.came_back = True
            self._strength = 20
            result = Defense(result.roll, result.damage, "Hogwarts")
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
        return "Blue Men: a Mob that shrinks"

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
        return "Medusa: her Glare turns you to stone"

    def attack(self):
        hit = super().attack()
        if hit.roll == 12:
            return Attack(12, True, "Glare")
        return hit


ROSTER = (Vampire, HarryPotter, Barbarian, BlueMen, Medusa)
