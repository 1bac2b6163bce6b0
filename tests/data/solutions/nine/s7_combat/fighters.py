from ..given.moves import Attack, Defense
from .character import Character
from .dice import Dice


class Vampire(Character):
    def __init__(self, roller=None):
        super().__init__("Vampire", Dice(1, 12), Dice(1, 6), 1, 18, roller)

    def describe(self):
        return self.name + ": uses Charm to avoid half of all attacks"

    def defend(self, attack):
        coin = self._roller.roll(2)
        if coin == 1:
            return Defense(0, 0, "Charm")
        return super().defend(attack)


class HarryPotter(Character):
    def __init__(self, roller=None):
        super().__init__("Harry Potter", Dice(2, 6), Dice(2, 6), 0, 10, roller)
        self.__hasRevived = False

    def describe(self):
        return self.name + ": Hogwarts brings him back once"

    def defend(self, attack):
        result = super().defend(attack)
        if self._strength == 0 and not self.__hasRevived:
            self.__hasRevived = True
            self._strength = 20
            result = Defense(result.roll, result.damage, "Hogwarts")
        return result


class Barbarian(Character):
    def __init__(self, roller=None):
        super().__init__("Barbarian", Dice(2, 6), Dice(2, 6), 0, 12, roller)

    def describe(self):
        return self.name + ": just a big sword"


class BlueMen(Character):
    def __init__(self, roller=None):
        super().__init__("Blue Men", Dice(2, 10), Dice(3, 6), 3, 12, roller)

    def describe(self):
        return self.name + ": a Mob that shrinks when it is hurt"

    def defend(self, attack):
        outcome = super().defend(attack)
        self.__updateDice()
        return outcome

    def __updateDice(self):
        if self.strength <= 4:
            self.defense_dice = Dice(1, 6)
        elif self.strength <= 8:
            self.defense_dice = Dice(2, 6)


class Medusa(Character):
    def __init__(self, roller=None):
        super().__init__("Medusa", Dice(2, 6), Dice(1, 6), 3, 8, roller)

    def describe(self):
        return self.name + ": her Glare turns you to stone"

    def attack(self):
        normalAttack = super().attack()
        if normalAttack.roll == 12:
            return Attack(12, True, "Glare")
        else:
            return normalAttack


ROSTER = (Vampire, HarryPotter, Barbarian, BlueMen, Medusa)
