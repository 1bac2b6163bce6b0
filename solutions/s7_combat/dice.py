"""A handful of dice."""

import run_button  # lets you run this file by itself

from ..given.roller import Roller


class Dice:
    """Some dice of one kind: Dice(2, 6) is two six-sided dice."""

    def __init__(self, count: int, sides: int) -> None:
        """Keep `count` and `sides`."""
        self.count = count
        self.sides = sides

    def roll(self, roller: Roller) -> int:
        """Call roller.roll(sides) once for each die, and return the total."""
        return sum(roller.roll(self.sides) for _ in range(self.count))

    def __str__(self) -> str:
        """Return the dice as players write them: "2d6"."""
        return f"{self.count}d{self.sides}"

    def __repr__(self) -> str:
        return f"Dice({self.count}, {self.sides})"
