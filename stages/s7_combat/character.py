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
        raise NotImplementedError("Task 7.2: An abstract character")

    @property
    def strength(self) -> int:
        """The strength left, never below 0. Read-only."""
        raise NotImplementedError("Task 7.2: An abstract character")

    @property
    def is_alive(self) -> bool:
        """Whether any strength is left. Read-only."""
        raise NotImplementedError("Task 7.2: An abstract character")

    def describe(self) -> str:
        """The one abstract method: each fighter returns text with its name and its ability."""
        raise NotImplementedError("Task 7.2: An abstract character")

    def attack(self) -> Attack:
        """Roll the attack dice and return an Attack."""
        raise NotImplementedError("Task 7.3: Attack and defend")

    def defend(self, attack: Attack) -> Defense:
        """Roll the defense dice, take the damage, and return a Defense.

        The damage is attack roll - defense roll - armor, and never below 0.
        A lethal attack takes all the strength that is left.
        """
        raise NotImplementedError("Task 7.3: Attack and defend")
