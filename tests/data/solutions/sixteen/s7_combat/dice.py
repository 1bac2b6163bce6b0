from dataclasses import dataclass


@dataclass
class Dice:
    count: int
    sides: int

    def roll(self, roller):
        throws = [roller.roll(self.sides) for _ in range(self.count)]
        return sum(throws)

    def __str__(self):
        return f"{self.count}d{self.sides}"
