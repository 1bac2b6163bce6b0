"""A handful of dice."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.roller import Roller


class Dice:
    def __init__(self, count, sides):
        self.count = count
        self.sides = sides

    def roll(self, roller):
        rollTotal = 0
        for die in range(self.count):
            rollTotal = rollTotal + roller.roll(self.sides)
        return rollTotal

    def __str__(self):
        return "{}d{}".format(self.count, self.sides)
