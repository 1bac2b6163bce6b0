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
        self._max = strength
        self._taken = 0
        self.rng = RandomRoller() if roller is None else roller

    @property
    def strength(self):
        return max(0, self._max - self._taken)

    @property
    def is_alive(self):
        return self.strength > 0

    @abstractmethod
    def describe(self):
        pass

    def attack(self):
        return Attack(self.attack_dice.roll(self.rng))

    def defend(self, attack):
        d = self.defense_dice.roll(self.rng)
        ouch = max(attack.roll - d - self.armor, 0)
        if attack.lethal:
            ouch = self.strength
        self._taken += ouch
        return Defense(d, ouch)
