"""No classes: each lane is a generator, whose local variables are its state."""

from itertools import count

CARROTS = {
    "hare": "eats the carrot and feels sleepy.",
    "tortoise": "eats the carrot and feels strong.",
    "frog": "sits on the carrot.",
}


def hare(roller, carrots):
    roll = 0
    while True:
        if roll == 6 or carrots:
            roll = 0
            carrots.clear()
            yield 0, "sleeps"
        else:
            yield (roll := roller.roll(6)), "runs"


def tortoise(roller, carrots):
    while True:
        yield (3 - (roller.roll(6) < 3)) << (carrots.pop() if carrots else 0), "walks"


def frog(roller, carrots):
    saved = 0
    while True:
        saved += 2 * carrots.pop() if carrots else 0
        if (roll := roller.roll(6)) & 1:
            saved += 1
            yield 0, "crouches"
        else:
            jump, saved = roll + saved, 0
            yield jump, "jumps"


def lane(team, roller, carrots, say):
    at = 0
    while True:
        for step, verb in globals()[team[0]](roller, carrots):
            at += step
            say(f"{verb} to {at}." if step else f"{verb}.")
            if step and at in (7, 14) and team[0] != "tortoise":
                at += {"hare": -2, "frog": 2}[team[0]]
                words = {"hare": "slips in the mud, back", "frog": "slides in the mud, on"}
                say(f"{words[team[0]]} to {at}.")
            if team[1:] and 10 <= at < 20:
                break
            yield at
        del team[0]
        say("takes over.")
        yield at


def race(names, console, roller):
    teams = [name.split("+") for name in names]
    if len(teams) not in (2, 3, 4) or set(sum(teams, [])) - set(CARROTS):
        raise ValueError(names)
    says = [
        lambda text, n=n: console.show(f"Lane {n + 1}: the {teams[n][0]} {text}")
        for n in range(len(teams))
    ]
    carrots = [[] for _ in teams]
    lanes = [lane(teams[n], roller, carrots[n], says[n]) for n in range(len(teams))]
    targets = {str(n + 1): n for n in range(len(teams))}
    for number in count(1):
        offer = ", or type a lane to throw your carrot" if targets else ""
        target = targets.get(console.ask(f"Round {number}. Press Enter{offer}.").strip())
        if target is not None:
            targets = {}
            carrots[target].append(1)
            says[target](CARROTS[teams[target][0]])
        picture = []
        for n, each in enumerate(lanes):
            if (at := next(each)) >= 20:
                says[n]("wins!")
                return n + 1
            picture.append(f"{n + 1} {'█' * at:░<20} {teams[n][0]}")
        console.show("\n".join(picture))
    return None
