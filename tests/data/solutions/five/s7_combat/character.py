"""What all fighters share."""

import abc

from ..given.moves import Attack, Defense
from ..given.roller import RandomRoller


class Character(abc.ABC):
    def __init__(self, name, attack_dice, defense_dice, armor, strength, roller=None) -> None:
        self.name = name
        self.attack_dice = attack_dice
        self.defense_dice = defense_dice
        self.armor = armor
        self._hp = strength
        self._roller = RandomRoller() if roller is None else roller

    @property
    def strength(self) -> int:
        return self._hp

    @property
    def is_alive(self) -> bool:
        return self.strength > 0

    @abc.abstractmethod
    def describe(self) -> str:
        """The name, and the ability if there is one."""

    def _lose(self, amount: int) -> None:
        self._hp = max(0, self._hp - amount)

    def attack(self) -> Attack:
        return Attack(roll=self.attack_dice.roll(self._roller))

    def defend(self, attack: Attack) -> Defense:
        roll = self.defense_dice.roll(self._roller)
        damage = self._hp if attack.lethal else max(0, attack.roll - roll - self.armor)
        self._lose(damage)
        return Defense(roll=roll, damage=damage)
