"""A handful of dice."""


class Dice:
    def __init__(self, count, sides):
        self.count, self.sides = count, sides

    def roll(self, roller):
        faces = [roller.roll(self.sides) for _ in range(self.count)]
        return sum(faces)

    def __str__(self):
        return f"{self.count}d{self.sides}"
