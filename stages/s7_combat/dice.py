"""A handful of dice."""

import run_button  # lets you run this file by itself

from ..given.roller import Roller


class Dice:
    """Some dice of one kind: Dice(2, 6) is two six-sided dice."""

    def __init__(self, count: int, sides: int) -> None:
        """Keep `count` and `sides`."""
        raise NotImplementedError("Task 7.1: Roll dice")

    def roll(self, roller: Roller) -> int:
        """Call roller.roll(sides) once for each die, and return the total."""
        raise NotImplementedError("Task 7.1: Roll dice")

    def __str__(self) -> str:
        """Return the dice as players write them: "2d6"."""
        raise NotImplementedError("Task 7.1: Roll dice")
