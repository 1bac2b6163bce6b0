"""What all fighters have in common."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from abc import ABC, abstractmethod

from ..given.moves import Attack, Defense
from ..given.roller import RandomRoller, Roller
from .dice import Dice


class Character(ABC):
    def __init__(self, name, attack_dice, defense_dice, armor, strength, roller=None):
        self.name, self.armor = name, armor
        self.attack_dice, self.defense_dice = attack_dice, defense_dice
        self._life = strength
        self._r = roller or RandomRoller()

    @property
    def strength(self):
        return max(self._life, 0)

    @property
    def is_alive(self):
        return self.strength != 0

    @abstractmethod
    def describe(self):
        ...

    def attack(self):
        return Attack(roll=self.attack_dice.roll(self._r))

    def defend(self, attack):
        r = self.defense_dice.roll(self._r)
        dmg = self._life if attack.lethal else max(attack.roll - r - self.armor, 0)
        self._life -= dmg
        return Defense(roll=r, damage=dmg)
