"""Nothing is ever changed: a turn gives a new frozen value, and the words for it."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Runner:
    team: tuple
    at: int = 0
    charge: int = 0  # sleep, strength or spring


def moved(runner, roll):
    match runner.team[0], runner.charge:
        case "hare", 0:
            number = roll()
            return number, int(number == 6), "runs"
        case "hare", _:
            return 0, 0, "sleeps"
        case "tortoise", fed:
            return min(3, max(2, roll())) * (1 + fed), 0, "walks"
        case _, spring:
            number = roll()
            return (0, spring + 1, "crouches") if number % 2 else (number + spring, 0, "jumps")


def turn(runner, roll):
    step, charge, verb = moved(runner, roll)
    name, at = runner.team[0], runner.at + step
    words = [f"{name} {verb}" + f" to {at}" * bool(step) + "."]
    match name, bool(step) and at in (7, 14):
        case "hare", True:
            words.append(f"hare slips in the mud, back to {(at := at - 2)}.")
        case "frog", True:
            words.append(f"frog slides in the mud, on to {(at := at + 2)}.")
    if at >= 20:
        words.append(f"{name} wins!")
    elif at >= 10 and len(runner.team) > 1:
        return Runner(runner.team[1:], at), [*words, f"{runner.team[1]} takes over."]
    return Runner(runner.team, at, charge), words


def fed(runner):
    if runner.team[0] == "frog":
        return replace(runner, charge=runner.charge + 2), ["frog sits on the carrot."]
    feeling = "sleepy" if runner.team[0] == "hare" else "strong"
    return replace(runner, charge=1), [f"{runner.team[0]} eats the carrot and feels {feeling}."]


def race(names, console, roller):
    def told(lanes, index, runner, words):
        for each in words:
            console.show(f"Lane {index + 1}: the {each}")
        return (*lanes[:index], runner, *lanes[index + 1 :])

    def rounds(lanes, number, thrown):
        offer = "" if thrown else ", or type a lane to throw your carrot"
        reply = console.ask(f"Round {number}. Press Enter{offer}.").strip()
        if not thrown and reply in list("1234"[: len(lanes)]):
            lanes, thrown = told(lanes, int(reply) - 1, *fed(lanes[int(reply) - 1])), True
        for index in range(len(lanes)):
            lanes = told(lanes, index, *turn(lanes[index], lambda: roller.roll(sides=6)))
            if lanes[index].at >= 20:
                return index + 1
        for index, runner in enumerate(lanes, 1):
            console.show(f"{index} {('█' * runner.at).ljust(20, '░')} {runner.team[0]}")
        return rounds(lanes, number + 1, thrown)

    lanes = tuple(Runner(tuple(name.split("+"))) for name in names)
    known = all(name in ("hare", "tortoise", "frog") for each in lanes for name in each.team)
    if not (known and 1 < len(lanes) < 5):
        raise ValueError("no such race")
    return rounds(lanes, 1, False)
