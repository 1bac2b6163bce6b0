import abc

from stages.given.moves import Attack, Defense
from stages.given.roller import RandomRoller


class Character(abc.ABC):
    def __init__(self, name, attack_dice, defense_dice, armor, strength, roller=None):
        self.name = name
        self.attack_dice = attack_dice
        self.defense_dice = defense_dice
        self.armor = armor
        self._hp = strength
        self._roller = RandomRoller() if roller is None else roller

    @property
    def strength(self):
        return self._hp

    @property
    def is_alive(self):
        return self.strength != 0

    @abc.abstractmethod
    def describe(self):
        """Say who this is."""

    def _lose(self, amount):
        self._hp = max(0, self._hp - amount)

    def attack(self):
        return Attack(roll=self.attack_dice.roll(self._roller))

    def defend(self, attack):
        guard = self.defense_dice.roll(self._roller)
        if attack.lethal:
            hurt = self._hp
        else:
            hurt = max(0, attack.roll - (guard + self.armor))
        self._lose(hurt)
        return Defense(roll=guard, damage=hurt)
