"""A handful of dice."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.roller import Roller


class Dice:
    def __init__(self, count, sides):
        self.count = count
        self.sides = sides

    def roll(self, roller):
        total = 0
        for i in range(self.count):
            total += roller.roll(self.sides)
        return total

    def __str__(self):
        return str(self.count) + "d" + str(self.sides)
