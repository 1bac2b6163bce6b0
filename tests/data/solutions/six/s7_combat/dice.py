class Dice(object):
    def __init__(self, count, sides):
        self.count, self.sides = count, sides

    def roll(self, roller):
        results = []
        while len(results) < self.count:
            results.append(roller.roll(self.sides))
        return sum(results)

    def __str__(self):
        return '%dd%d' % (self.count, self.sides)
