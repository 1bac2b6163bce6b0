class Dice:
    def __init__(self, count, sides):
        self.count = count
        self.sides = sides

    def _each_roll(self, roller):
        results = []
        for _ in range(self.count):
            face = roller.roll(self.sides)
            results.append(face)
        return results

    def roll(self, roller):
        faces = self._each_roll(roller)
        return sum(faces)

    def __str__(self):
        return f"{self.count}d{self.sides}"
