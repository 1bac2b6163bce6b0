"""The globals have moved into one class, and the type codes have become an enum."""

from enum import Enum


class Kind(Enum):
    HARE = "hare"
    TORTOISE = "tortoise"
    FROG = "frog"


class Everything:
    def __init__(self, names, console, roller):
        self.size = len(names)
        if self.size < 2 or self.size > 4:
            raise ValueError("wrong size")
        self.console, self.roller = console, roller
        self.kinds = [Kind(name.partition("+")[0]) for name in names]
        self.seconds = [Kind(name.partition("+")[2]) if "+" in name else None for name in names]
        self.at, self.spring = [0] * self.size, [0] * self.size
        self.asleep, self.fed = set(), set()
        self.carrot, self.round = True, 0

    def say(self, i, text):
        self.console.show(f"Lane {i + 1}: the {self.kinds[i].value} {text}")

    def go(self, i, step, words):
        self.at[i] += step
        self.say(i, f"{words} to {self.at[i]}.")

    def throw(self, i):
        self.carrot = False
        if self.kinds[i] == Kind.HARE:
            self.asleep.add(i)
            self.say(i, "eats the carrot and feels sleepy.")
        elif self.kinds[i] == Kind.TORTOISE:
            self.fed.add(i)
            self.say(i, "eats the carrot and feels strong.")
        elif self.kinds[i] == Kind.FROG:
            self.spring[i] += 2
            self.say(i, "sits on the carrot.")

    def turn(self, i):
        if i in self.asleep:
            self.asleep.remove(i)
            return self.say(i, "sleeps.")
        roll = self.roller.roll(6)
        if self.kinds[i] == Kind.HARE:
            self.go(i, roll, "runs")
            self.asleep |= {i} if roll == 6 else set()
            if self.at[i] in (7, 14):
                self.go(i, -2, "slips in the mud, back")
        elif self.kinds[i] == Kind.TORTOISE:
            self.go(i, (3 if roll > 2 else 2) * (2 if i in self.fed else 1), "walks")
            self.fed.discard(i)
        elif self.kinds[i] == Kind.FROG and roll in (1, 3, 5):
            self.spring[i] += 1
            self.say(i, "crouches.")
        else:
            self.go(i, roll + self.spring[i], "jumps")
            self.spring[i] = 0
            if self.at[i] in (7, 14):
                self.go(i, 2, "slides in the mud, on")
        if self.seconds[i] and self.at[i] in range(10, 20):
            self.kinds[i], self.seconds[i] = self.seconds[i], None
            self.asleep.discard(i)
            self.say(i, "takes over.")
        return None

    def __call__(self):
        while True:
            self.round += 1
            offer = ", or type a lane to throw your carrot" * self.carrot
            reply = self.console.ask(prompt=f"Round {self.round}. Press Enter{offer}.").strip()
            if self.carrot and reply.isdigit() and 1 <= int(reply) <= self.size:
                self.throw(int(reply) - 1)
            for i in range(self.size):
                self.turn(i)
                if self.at[i] >= 20:
                    self.say(i, "wins!")
                    return i + 1
            for i, at in enumerate(self.at):
                self.console.show(f"{i + 1} {'█' * at}{'░' * (20 - at)} {self.kinds[i].value}")


def race(names, console, roller):
    return Everything(names, console, roller)()
