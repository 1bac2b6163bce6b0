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
        self._st = strength
        self.rl = roller if roller is not None else RandomRoller()

    @property
    def strength(self):
        return self._st

    @property
    def is_alive(self):
        return self._st >= 1

    @abstractmethod
    def describe(self):
        pass

    def attack(self):
        return Attack(self.attack_dice.roll(self.rl))

    def defend(self, attack):
        x = self.defense_dice.roll(self.rl)
        if attack.lethal:
            lost = self._st
        else:
            lost = max(0, attack.roll - (x + self.armor))
        self._st = max(0, self._st - lost)
        return Defense(x, lost)
