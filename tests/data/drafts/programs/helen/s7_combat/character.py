"""What all fighters have in common."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from abc import ABC, abstractmethod

from ..given.moves import Attack, Defense
from ..given.roller import RandomRoller, Roller
from .dice import Dice


class Character(ABC):
    def __init__(self, name, attack_dice, defense_dice, armor, strength, roller=None):
        self.name = name
        self.attack_dice = attack_dice
        self.defense_dice = defense_dice
        self.armor = armor
        self._health = strength
        self.thrower = roller
        if self.thrower is None:
            self.thrower = RandomRoller()

    @property
    def strength(self):
        return self._health

    @property
    def is_alive(self):
        return self._health > 0

    @abstractmethod
    def describe(self):
        pass

    def attack(self):
        thrown = self.attack_dice.roll(self.thrower)
        return Attack(thrown)

    def defend(self, attack):
        thrown = self.defense_dice.roll(self.thrower)
        harm = max(0, attack.roll - thrown - self.armor)
        if attack.lethal:
            harm = self._health
        self._health = max(self._health - harm, 0)
        return Defense(thrown, harm)
