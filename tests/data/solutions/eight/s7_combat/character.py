import abc

from stages.given.moves import Attack, Defense
from stages.given.roller import RandomRoller


class Character(abc.ABC):
    def __init__(self, name, attack_dice, defense_dice, armor, strength, roller=None):
        self.name, self.armor = name, armor
        self.attack_dice, self.defense_dice = attack_dice, defense_dice
        self._hp = strength
        self.rng = roller or RandomRoller()

    @property
    def strength(self):
        return self._hp

    @property
    def is_alive(self):
        return self.strength > 0

    @abc.abstractmethod
    def describe(self):
        """Name and ability."""

    def attack(self):
        return Attack(roll=self.attack_dice.roll(self.rng))

    def defend(self, attack):
        block = self.defense_dice.roll(self.rng)
        dmg = self._hp if attack.lethal else max(0, attack.roll - block - self.armor)
        self._hp = max(0, self._hp - dmg)
        return Defense(roll=block, damage=dmg)
