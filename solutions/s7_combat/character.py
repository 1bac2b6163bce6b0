"""What all fighters have in common."""

import run_button  # lets you run this file by itself

from abc import ABC, abstractmethod

from ..given.moves import Attack, Defense
from ..given.roller import RandomRoller, Roller
from .dice import Dice


class Character(ABC):
    """The abstract base class of every fighter. You cannot make a plain Character."""

    def __init__(
        self,
        name: str,
        attack_dice: Dice,
        defense_dice: Dice,
        armor: int,
        strength: int,
        roller: Roller | None = None,
    ) -> None:
        """Keep all of these. With no roller, make a RandomRoller."""
        self.name = name
        self.attack_dice = attack_dice
        self.defense_dice = defense_dice
        self.armor = armor
        self._strength = strength
        self._roller = RandomRoller() if roller is None else roller

    @property
    def strength(self) -> int:
        """The strength left, never below 0. Read-only."""
        return self._strength

    @property
    def is_alive(self) -> bool:
        """Whether any strength is left. Read-only."""
        return self.strength > 0

    @abstractmethod
    def describe(self) -> str:
        """The one abstract method: each fighter returns text with its name and its ability."""

    def attack(self) -> Attack:
        """Roll the attack dice and return an Attack."""
        return Attack(self.attack_dice.roll(self._roller))

    def defend(self, attack: Attack) -> Defense:
        """Roll the defense dice, take the damage, and return a Defense.

        The damage is attack roll - defense roll - armor, and never below 0.
        A lethal attack takes all the strength that is left.
        """
        roll = self.defense_dice.roll(self._roller)
        if attack.lethal:
            damage = self.strength
        else:
            damage = max(0, attack.roll - roll - self.armor)
        self._strength = max(0, self.strength - damage)
        return Defense(roll, damage)
