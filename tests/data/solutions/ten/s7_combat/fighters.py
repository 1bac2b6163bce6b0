"""The five fighters."""

from dataclasses import replace

from ..given.moves import Attack, Defense
from .character import Character
from .dice import Dice

COIN_SIDES = 2
CHARMED = 1
GLARE_ROLL = 12
SECOND_LIFE = 20
MOB_STRENGTH = 12
MOB_DICE = 3
POINTS_PER_DIE = 4


def d6(count):
    return Dice(count, 6)


def blurb(fighter, ability):
    return f"{fighter.name}, special ability: {ability}"


def mob_size(strength):
    lost = (MOB_STRENGTH - strength) // POINTS_PER_DIE
    return max(1, MOB_DICE - lost)


class Vampire(Character):
    def __init__(self, roller=None):
        super().__init__("Vampire", Dice(1, 12), d6(1), armor=1, strength=18, roller=roller)

    def describe(self):
        return blurb(self, "Charm")

    def _charms(self):
        return self._roller.roll(COIN_SIDES) == CHARMED

    def defend(self, attack):
        if self._charms():
            return Defense(roll=0, damage=0, ability="Charm")
        return super().defend(attack)


class HarryPotter(Character):
    def __init__(self, roller=None):
        super().__init__("Harry Potter", d6(2), d6(2), armor=0, strength=10, roller=roller)
        self._spare_lives = 1

    def describe(self):
        return blurb(self, "Hogwarts")

    def _come_back(self):
        self._spare_lives -= 1
        self._health = SECOND_LIFE

    def defend(self, attack):
        defense = super().defend(attack)
        if self.is_alive or self._spare_lives == 0:
            return defense
        self._come_back()
        return replace(defense, ability="Hogwarts")


class Barbarian(Character):
    def __init__(self, roller=None):
        super().__init__("Barbarian", d6(2), d6(2), armor=0, strength=12, roller=roller)

    def describe(self):
        return blurb(self, "none")


class BlueMen(Character):
    def __init__(self, roller=None):
        super().__init__("Blue Men", Dice(2, 10), d6(MOB_DICE), armor=3, strength=MOB_STRENGTH, roller=roller)

    def describe(self):
        return blurb(self, "Mob")

    def defend(self, attack):
        defense = super().defend(attack)
        self.defense_dice = d6(mob_size(self.strength))
        return defense


class Medusa(Character):
    def __init__(self, roller=None):
        super().__init__("Medusa", d6(2), d6(1), armor=3, strength=8, roller=roller)

    def describe(self):
        return blurb(self, "Glare")

    def attack(self):
        blow = super().attack()
        if blow.roll == GLARE_ROLL:
            return Attack(blow.roll, lethal=True, ability="Glare")
        return blow


ROSTER = (Vampire, HarryPotter, Barbarian, BlueMen, Medusa)
