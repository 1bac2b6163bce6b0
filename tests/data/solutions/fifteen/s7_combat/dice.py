class Dice:
    def __init__(self, count, sides):
        self.count = count
        self.sides = sides

    def roll(self, roller):
        total = 0
        done = 0
        while done < self.count:
            total += roller.roll(self.sides)
            done += 1
        return total

    def __str__(self):
        return str(self.count) + "d" + str(self.sides)
