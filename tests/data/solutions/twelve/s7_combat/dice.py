"""A handful of dice."""


class Dice:
    def __init__(self, count: int, sides: int):
        self.count, self.sides = count, sides

    def roll(self, roller) -> int:
        throws = [roller.roll(self.sides) for _ in range(self.count)]
        return sum(throws)

    def __str__(self):
        return f"{self.count}d{self.sides}"
