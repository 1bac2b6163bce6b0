from dataclasses import replace

from stages.given.moves import Defense
from stages.s7_combat.character import Character
from stages.s7_combat.dice import Dice


class Vampire(Character):
    def __init__(self, roller=None):
        super().__init__("Vampire", Dice(1, 12), Dice(1, 6), armor=1, strength=18, roller=roller)

    def describe(self):
        return f"{self.name} - Charm"

    def defend(self, attack):
        if self.rng.roll(2) == 1:
            return Defense(roll=0, damage=0, ability="Charm")
        return super().defend(attack)


class HarryPotter(Character):
    def __init__(self, roller=None):
        super().__init__("Harry Potter", Dice(2, 6), Dice(2, 6), armor=0, strength=10, roller=roller)
        self._spare = 1

    def describe(self):
        return f"{self.name} - Hogwarts"

    def defend(self, attack):
        d = super().defend(attack)
        if self.is_alive or not self._spare:
            return d
        self._spare -= 1
        self._hp = 20
        return replace(d, ability="Hogwarts")


class Barbarian(Character):
    def __init__(self, roller=None):
        super().__init__("Barbarian", Dice(2, 6), Dice(2, 6), armor=0, strength=12, roller=roller)

    def describe(self):
        return f"{self.name} - no tricks"


class BlueMen(Character):
    def __init__(self, roller=None):
        super().__init__("Blue Men", Dice(2, 10), Dice(3, 6), armor=3, strength=12, roller=roller)

    def describe(self):
        return f"{self.name} - Mob"

    def defend(self, attack):
        res = super().defend(attack)
        lost = (12 - self.strength) // 4
        self.defense_dice = Dice(max(1, 3 - lost), 6)
        return res


class Medusa(Character):
    def __init__(self, roller=None):
        super().__init__("Medusa", Dice(2, 6), Dice(1, 6), armor=3, strength=8, roller=roller)

    def describe(self):
        return f"{self.name} - Glare"

    def attack(self):
        a = super().attack()
        return replace(a, lethal=True, ability="Glare") if a.roll == 12 else a


ROSTER = Vampire, HarryPotter, Barbarian, BlueMen, Medusa
