class Dice:
    def __init__(self, count, sides):
        self.count, self.sides = count, sides

    def roll(self, roller):
        return sum(roller.roll(self.sides) for _ in range(self.count))

    def __str__(self):
        return f"{self.count}d{self.sides}"
