from abc import ABC, abstractmethod

from stages.given.moves import Attack, Defense
from stages.given.roller import RandomRoller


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
        alive = True
        if self._hp == 0:
            alive = False
        return alive

    @abstractmethod
    def describe(self):
        pass

    def attack(self):
        return Attack(self.attack_dice.roll(self.roller))

    def defend(self, attack):
        r = self.defense_dice.roll(self.roller)
        dmg = attack.roll - r - self.armor
        if dmg < 0:
            dmg = 0
        if attack.lethal:
            dmg = self._hp
        self._hp -= dmg
        if self._hp < 0:
            self._hp = 0
        return Defense(r, dmg)
