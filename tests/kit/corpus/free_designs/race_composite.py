"""Each animal knows its own square and speaks for itself. A team stands in for an animal."""


class Finished(Exception):
    pass


class Racer:
    kinds = {}

    def __init_subclass__(cls):
        Racer.kinds[cls.__name__.lower()] = cls

    def __init__(self, lane, show):
        self.lane, self.show, self.square, self.stored = lane, show, 0, 0

    def __str__(self):
        return type(self).__name__.lower()

    def say(self, text):
        self.show(f"Lane {self.lane}: the {self} {text}")

    def advance(self, squares, verb):
        self.square += squares
        self.say(f"{verb} to {self.square}.")
        if self.square >= 20:
            self.say("wins!")
            raise Finished(self.lane)
        if self.square % 7 == 0:
            self.muddy()

    def muddy(self):
        pass


class Hare(Racer):
    def turn(self, die):
        was_asleep, self.stored = self.stored, 0
        if was_asleep:
            self.say("sleeps.")
        else:
            self.stored = (roll := die()) // 6
            self.advance(roll, "runs")

    def muddy(self):
        self.advance(-2, "slips in the mud, back")

    def carrot(self):
        self.stored = 1
        self.say("eats the carrot and feels sleepy.")


class Tortoise(Racer):
    def turn(self, die):
        factor, self.stored = self.stored or 1, 0
        self.advance(factor * [2, 2, 3, 3, 3, 3][die() - 1], "walks")

    def carrot(self):
        self.stored = 2
        self.say("eats the carrot and feels strong.")


class Frog(Racer):
    def turn(self, die):
        if (roll := die()) % 2:
            self.stored += 1
            self.say("crouches.")
        else:
            jump, self.stored = roll + self.stored, 0
            self.advance(jump, "jumps")

    def muddy(self):
        self.advance(2, "slides in the mud, on")

    def carrot(self):
        self.stored += 2
        self.say("sits on the carrot.")


class Team:
    def __init__(self, *members):
        self.members = list(members)

    def __getattr__(self, name):
        return getattr(self.members[0], name)

    def __str__(self):
        return str(self.members[0])

    def turn(self, die):
        self.members[0].turn(die)
        if self.members[1:] and self.square >= 10:
            self.members[0].square, self.members[1].square = None, self.square
            del self.members[0]
            self.say("takes over.")


def race(names, console, roller):
    try:
        teams = {
            str(lane): Team(*(Racer.kinds[name](lane, console.show) for name in team.split("+")))
            for lane, team in enumerate(names, 1)
        }
    except KeyError as error:
        raise ValueError(error) from None
    if len(teams) not in range(2, 5):
        raise ValueError("2 to 4, please")
    offer, number = ", or type a lane to throw your carrot", 0
    try:
        while number := number + 1:
            reply = console.ask(f"Round {number}. Press Enter{offer}.").strip()
            if offer and reply in teams:
                offer = teams[reply].carrot() or ""
            for team in teams.values():
                team.turn(lambda: roller.roll(6))
            for lane, team in teams.items():
                console.show(f"{lane} {'█' * team.square:░<20} {team}")
    except Finished as finish:
        return finish.args[0]
