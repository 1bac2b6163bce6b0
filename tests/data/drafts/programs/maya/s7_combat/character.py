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
        self._hp = strength
        if roller is None:
            roller = RandomRoller()
        self.roller = roller

    @property
    def strength(self):
        return self._hp

    @property
    def is_alive(self):
        return self._hp > 0

    @abstractmethod
    def describe(self):
        pass

    def attack(self):
        return Attack(self.attack_dice.roll(self.roller))

    def defend(self, attack):
        block = self.defense_dice.roll(self.roller)
        hurt = max(0, attack.roll - block - self.armor)
        if attack.lethal:
            hurt = self._hp
        self._hp = max(0, self._hp - hurt)
        return Defense(block, hurt)
