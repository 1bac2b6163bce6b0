from stages.given.moves import Attack, Defense
from stages.s7_combat.character import Character
from stages.s7_combat.dice import Dice


class Vampire(Character):
    def __init__(self, roller=None):
        super().__init__("Vampire", Dice(1, 12), Dice(1, 6), 1, 18, roller)

    def describe(self):
        return self.name + " (ability: Charm)"

    def defend(self, attack):
        charmed = False
        if self.roller.roll(2) == 1:
            charmed = True
        if charmed:
            return Defense(0, 0, ability="Charm")
        return super().defend(attack)


class HarryPotter(Character):
    def __init__(self, roller=None):
        super().__init__("Harry Potter", Dice(2, 6), Dice(2, 6), 0, 10, roller)
        self.revived = False

    def describe(self):
        return self.name + " (ability: Hogwarts)"

    def defend(self, attack):
        d = super().defend(attack)
        if self.strength == 0 and not self.revived:
            self.revived = True
            self._hp = 20
            d = Defense(d.roll, d.damage, ability="Hogwarts")
        return d


class Barbarian(Character):
    def __init__(self, roller=None):
        super().__init__("Barbarian", Dice(2, 6), Dice(2, 6), 0, 12, roller)

    def describe(self):
        return self.name + " (no ability)"


class BlueMen(Character):
    def __init__(self, roller=None):
        super().__init__("Blue Men", Dice(2, 10), Dice(3, 6), 3, 12, roller)

    def describe(self):
        return self.name + " (ability: Mob)"

    def defend(self, attack):
        res = super().defend(attack)
        if self.strength <= 4:
            self.defense_dice = Dice(1, 6)
        elif self.strength <= 8:
            self.defense_dice = Dice(2, 6)
        return res


class Medusa(Character):
    def __init__(self, roller=None):
        super().__init__("Medusa", Dice(2, 6), Dice(1, 6), 3, 8, roller)

    def describe(self):
        return self.name + " (ability: Glare)"

    def attack(self):
        a = super().attack()
        if a.roll == 12:
            a = Attack(12, True, "Glare")
        return a


ROSTER = (Vampire, HarryPotter, Barbarian, BlueMen, Medusa)
