"""A handful of dice."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.roller import Roller


class Dice:
    def __init__(self, count, sides):
        self.count = count
        self.sides = sides

    def roll(self, roller):
        so_far = 0
        for throw in range(self.count):
            so_far += roller.roll(self.sides)
        return so_far

    def __str__(self):
        return f"{self.count}d{self.sides}"
