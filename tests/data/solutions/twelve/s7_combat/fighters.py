"""The five fighters."""

from dataclasses import replace

from stages.given.moves import Defense
from stages.s7_combat.character import Character
from stages.s7_combat.dice import Dice


class Vampire(Character):
    def __init__(self, roller=None):
        super().__init__("Vampire", Dice(1, 12), Dice(1, 6), armor=1, strength=18, roller=roller)

    def describe(self):
        return f"{self.name} (Charm)"

    def _charms(self):
        return self._roller.roll(2) == 1

    def defend(self, attack):
        if self._charms():
            return Defense(roll=0, damage=0, ability="Charm")
        else:
            return super().defend(attack)


class HarryPotter(Character):
    def __init__(self, roller=None):
        super().__init__("Harry Potter", Dice(2, 6), Dice(2, 6), armor=0, strength=10, roller=roller)
        self._deaths = 0

    def describe(self):
        return f"{self.name} (Hogwarts)"

    def defend(self, attack):
        defense = super().defend(attack)
        if self.is_alive:
            return defense
        self._deaths += 1
        if self._deaths == 1:
            self._hp = 20
            return replace(defense, ability="Hogwarts")
        return defense


class Barbarian(Character):
    def __init__(self, roller=None):
        super().__init__("Barbarian", Dice(2, 6), Dice(2, 6), armor=0, strength=12, roller=roller)

    def describe(self):
        return f"{self.name} (no ability)"


class BlueMen(Character):
    def __init__(self, roller=None):
        super().__init__("Blue Men", Dice(2, 10), Dice(3, 6), armor=3, strength=12, roller=roller)

    def describe(self):
        return f"{self.name} (Mob)"

    def defend(self, attack):
        defense = super().defend(attack)
        taken = 12 - self.strength
        self.defense_dice = Dice(max(1, 3 - taken // 4), 6)
        return defense


class Medusa(Character):
    def __init__(self, roller=None):
        super().__init__("Medusa", Dice(2, 6), Dice(1, 6), armor=3, strength=8, roller=roller)

    def describe(self):
        return f"{self.name} (Glare)"

    def attack(self):
        blow = super().attack()
        if blow.roll == 12:
            blow = replace(blow, lethal=True, ability="Glare")
        return blow


ROSTER = (
    Vampire,
    HarryPotter,
    Barbarian,
    BlueMen,
    Medusa,
)
