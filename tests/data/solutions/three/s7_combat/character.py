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
        self._rng = roller or RandomRoller()

    @property
    def strength(self):
        return max(self._health, 0)

    @property
    def is_alive(self):
        return self.strength != 0

    @abstractmethod
    def describe(self):
        raise NotImplementedError

    def attack(self):
        return Attack(self.attack_dice.roll(self._rng))

    def defend(self, attack):
        myRoll = self.defense_dice.roll(self._rng)
        # instant kill
        if attack.lethal:
            lost = self.strength
            self._health = 0
            return Defense(myRoll, lost)
        protection = myRoll + self.armor
        hit = max(attack.roll - protection, 0)
        self._health = self._health - hit
        return Defense(myRoll, hit)
