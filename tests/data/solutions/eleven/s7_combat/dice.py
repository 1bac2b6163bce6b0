class Dice:
    def __init__(self, count, sides):
        self.count = count
        self.sides = sides

    def roll(self, roller):
        total = 0
        for i in range(self.count):
            total = total + roller.roll(self.sides)
        return total

    def __str__(self):
        return str(self.count) + "d" + str(self.sides)
