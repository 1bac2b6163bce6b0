"""A handful of dice."""


class Dice:
    def __init__(self, count, sides):
        self.count = count
        self.sides = sides

    def roll(self, roller):
        throws = [roller.roll(self.sides) for _ in range(self.count)]
        return sum(throws)

    def __str__(self):
        return f"{self.count}d{self.sides}"
