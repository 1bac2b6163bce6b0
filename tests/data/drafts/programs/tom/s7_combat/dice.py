"""A handful of dice."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.roller import Roller


class Dice:
    def __init__(self, count, sides):
        self.count, self.sides = count, sides

    def roll(self, roller):
        return sum([roller.roll(self.sides) for x in range(self.count)])

    def __str__(self):
        return f"{self.count}d{self.sides}"
