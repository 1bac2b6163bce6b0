"""Where dice get their numbers."""

import random
from typing import Protocol


class Roller(Protocol):
    """Anything with this method can roll for a fighter."""

    def roll(self, sides: int) -> int:
        """Roll one die: a number from 1 to `sides`."""
        ...


class RandomRoller:
    """Fair dice. The same seed gives the same rolls."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)

    def roll(self, sides: int) -> int:
        return self._random.randint(1, sides)
