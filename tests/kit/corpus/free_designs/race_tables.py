"""One class of animal, and a table of species that is only data. It tells a listener, too."""

from collections import namedtuple

Species = namedtuple("Species", "verb rest step mud mud_words boost carrot_words")
# `step` takes the stored boost and the die, and gives the squares and the new boost.
SPECIES = {
    "hare": Species(
        "runs",
        "sleeps",
        lambda boost, die: (0, 0) if boost else ((roll := die()), roll == 6),
        -2,
        "slips in the mud, back",
        1,
        "eats the carrot and feels sleepy.",
    ),
    "tortoise": Species(
        "walks",
        None,
        lambda boost, die: ((2 + (die() > 2)) * (boost + 1), 0),
        0,
        None,
        1,
        "eats the carrot and feels strong.",
    ),
    "frog": Species(
        "jumps",
        "crouches",
        lambda boost, die: (0, boost + 1) if (roll := die()) % 2 else (roll + boost, 0),
        2,
        "slides in the mud, on",
        2,
        "sits on the carrot.",
    ),
}


class Entrant:
    __slots__ = ("names", "square", "boost")

    def __init__(self, text):
        self.names, self.square, self.boost = text.split("+")[::-1], 0, 0
        if not SPECIES.keys() >= set(self.names):
            raise ValueError(text)

    def carrot(self):
        self.boost += SPECIES[self.names[-1]].boost
        yield SPECIES[self.names[-1]].carrot_words

    def turn(self, die):
        species = SPECIES[self.names[-1]]
        squares, self.boost = species.step(self.boost, die)
        self.square += squares
        yield f"{species.verb} to {self.square}." if squares else f"{species.rest}."
        if squares and species.mud and self.square in {7, 14}:
            self.square += species.mud
            yield f"{species.mud_words} to {self.square}."
        if self.square > 19:
            yield "wins!"
        elif self.square > 9 and len(self.names) == 2:
            self.names.pop()
            self.boost = 0
            yield "takes over."


class Commentator:
    def __init__(self, console, entrants):
        self.console, self.entrants = console, entrants

    def tell(self, lane, events):
        for event in events:
            self.console.show(f"Lane {lane}: the {self.entrants[lane].names[-1]} {event}")

    def draw(self):
        for lane, each in self.entrants.items():
            self.console.show(f"{lane} {'█' * each.square:░<20} {each.names[-1]}")


def race(names, console, roller):
    entrants = {str(lane): Entrant(name) for lane, name in enumerate(names, 1)}
    if abs(len(entrants) - 3) > 1:
        raise ValueError("lanes")
    commentator, carrots = Commentator(console, entrants), 1
    for number in range(1, 10**9):
        offer = ", or type a lane to throw your carrot" * carrots
        if (lane := console.ask(f"Round {number}. Press Enter{offer}.").strip()) in entrants:
            commentator.tell(lane, entrants[lane].carrot() if carrots else ())
            carrots = 0
        for lane, entrant in entrants.items():
            commentator.tell(lane, entrant.turn(lambda: roller.roll(6)))
            if entrant.square > 19:
                return int(lane)
        commentator.draw()
    return None
