"""A handful of like dice."""

from dataclasses import dataclass

from ..given.roller import Roller


@dataclass
class Dice:
    count: int
    sides: int

    def roll(self, roller: Roller) -> int:
        return sum(roller.roll(self.sides) for _ in range(self.count))

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"
