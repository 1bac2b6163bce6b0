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
        self._strengthLeft = strength
        if roller == None:
            self._diceRoller = RandomRoller()
        else:
            self._diceRoller = roller

    @property
    def strength(self):
        return self._strengthLeft

    @property
    def is_alive(self):
        return self._strengthLeft > 0

    @abstractmethod
    def describe(self):
        """each fighter does this"""

    def attack(self):
        attackRoll = self.attack_dice.roll(self._diceRoller)
        return Attack(attackRoll)

    def defend(self, attack):
        defenseRoll = self.defense_dice.roll(self._diceRoller)
        damage = attack.roll - defenseRoll - self.armor
        if damage < 0:
            damage = 0
        if attack.lethal:
            damage = self._strengthLeft
        self._strengthLeft -= damage
        if self._strengthLeft < 0:
            self._strengthLeft = 0
        return Defense(defenseRoll, damage)
