"""A handful of dice."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.roller import Roller


class Dice:
    def __init__(self, count, sides):
        self.count = count
        self.sides = sides

    def roll(self, roller):
        t = 0
        for _ in range(self.count):
            t += roller.roll(self.sides)
        return t

    def __str__(self):
        return "d".join([str(self.count), str(self.sides)])
