"""A handful of dice."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.roller import Roller


class Dice:
    def __init__(self, count, sides):
        self.count = count
        self.sides = sides

    def roll(self, roller):
        got = []
        while len(got) < self.count:
            got.append(roller.roll(self.sides))
        return sum(got)

    def __str__(self):
        return "%dd%d" % (self.count, self.sides)
