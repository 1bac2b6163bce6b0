from abc import ABC, abstractmethod

from ..given.moves import Attack, Defense
from ..given.roller import RandomRoller


class Character(ABC):
    def __init__(self, name, attack_dice, defense_dice, armor, strength, roller=None):
        self.name = name
        self.attack_dice = attack_dice
        self.defense_dice = defense_dice
        self.armor = armor
        self._strength = strength
        if roller is None:
            roller = RandomRoller()
        self.roller = roller

    @property
    def strength(self):
        return self._strength

    @property
    def is_alive(self):
        return self._strength > 0

    @abstractmethod
    def describe(self):
        pass

    def attack(self):
        number = self.attack_dice.roll(self.roller)
        return Attack(number)

    def defend(self, attack):
        number = self.defense_dice.roll(self.roller)
        damage = attack.roll - number - self.armor
        if damage < 0:
            damage = 0
        if attack.lethal:
            damage = self._strength
        self._strength = self._strength - damage
        if self._strength < 0:
            self._strength = 0
        return Defense(number, damage)
