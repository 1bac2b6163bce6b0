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
        self._roller = self._pick_roller(roller)

    def _pick_roller(self, roller):
        if roller is None:
            return RandomRoller()
        return roller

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
        total = self.attack_dice.roll(self._roller)
        return Attack(total)

    def _damage_from(self, attack, blocked):
        if attack.lethal:
            return self._strength
        protection = blocked + self.armor
        return max(0, attack.roll - protection)

    def _lose(self, amount):
        left = self._strength - amount
        self._strength = max(0, left)

    def defend(self, attack):
        blocked = self.defense_dice.roll(self._roller)
        damage = self._damage_from(attack, blocked)
        self._lose(damage)
        return Defense(blocked, damage)
