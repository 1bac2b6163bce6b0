from abc import ABCMeta, abstractmethod

from stages.given.moves import Attack, Defense
from stages.given.roller import RandomRoller


class Character(metaclass=ABCMeta):
    def __init__(self, name, attack_dice, defense_dice, armor, strength, roller=None):
        self.name = name
        self.attack_dice = attack_dice
        self.defense_dice = defense_dice
        self.armor = armor
        self._health = strength
        self._rng = roller if roller is not None else RandomRoller()

    def getStrength(self):
        return self._health

    strength = property(getStrength)

    @property
    def is_alive(self):
        return self._health != 0

    @abstractmethod
    def describe(self):
        raise NotImplementedError

    def _throw(self, dice):
        return dice.roll(self._rng)

    def attack(self):
        return Attack(self._throw(self.attack_dice))

    def defend(self, attack):
        blocked = self._throw(self.defense_dice)
        if attack.lethal:
            hurt = self._health
        else:
            protection = blocked + self.armor
            hurt = max(attack.roll - protection, 0)
        self._health -= min(hurt, self._health)
        return Defense(blocked, hurt)
