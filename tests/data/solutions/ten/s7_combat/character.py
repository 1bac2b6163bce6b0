"""What all fighters share."""

from abc import ABC, abstractmethod

from ..given.moves import Attack, Defense
from ..given.roller import RandomRoller


def not_negative(number):
    return max(0, number)


class Character(ABC):
    def __init__(self, name, attack_dice, defense_dice, armor, strength, roller=None):
        self.name = name
        self.attack_dice = attack_dice
        self.defense_dice = defense_dice
        self.armor = armor
        self._health = strength
        self._roller = RandomRoller() if roller is None else roller

    @property
    def strength(self):
        return self._health

    @property
    def is_alive(self):
        return self.strength > 0

    @abstractmethod
    def describe(self):
        """The name and the ability."""

    def _throw(self, dice):
        return dice.roll(self._roller)

    def _damage_from(self, attack, block):
        if attack.lethal:
            return self.strength
        return not_negative(attack.roll - block - self.armor)

    def _lose(self, points):
        self._health = not_negative(self._health - points)

    def attack(self):
        return Attack(roll=self._throw(self.attack_dice))

    def defend(self, attack):
        block = self._throw(self.defense_dice)
        damage = self._damage_from(attack, block)
        self._lose(damage)
        return Defense(roll=block, damage=damage)
