"""The animal race. It works, but it is hard to change.

In stage 11 you turn this code into classes, in race.py. That stage's README.md says how.
"""

import run_button  # lets you run this file by itself

from ..given.console import Console
from ..given.roller import Roller

kinds: list[int] = []  # 1 is the hare, 2 is the tortoise, 3 is the frog
squares: list[int] = []
asleep = False
fed = False
spring = 0
carrot = True
n = 0


def say(i: int, text: str, console: Console) -> None:
    if kinds[i] == 1:
        console.show(f"Lane {i + 1}: the hare {text}")
    elif kinds[i] == 2:
        console.show(f"Lane {i + 1}: the tortoise {text}")
    elif kinds[i] == 3:
        console.show(f"Lane {i + 1}: the frog {text}")


def turn(i: int, console: Console, roller: Roller) -> None:
    global asleep, fed, spring
    before = squares[i]
    if kinds[i] == 1:
        if asleep:
            asleep = False
            say(i, "sleeps.", console)
        else:
            r = roller.roll(6)
            squares[i] += r
            say(i, f"runs to {squares[i]}.", console)
            if r == 6:
                asleep = True
    elif kinds[i] == 2:
        r = roller.roll(6)
        if r <= 2:
            s = 2
        else:
            s = 3
        if fed:
            s = s * 2
            fed = False
        squares[i] += s
        say(i, f"walks to {squares[i]}.", console)
    elif kinds[i] == 3:
        r = roller.roll(6)
        if r % 2 == 1:
            spring += 1
            say(i, "crouches.", console)
        else:
            squares[i] += r + spring
            spring = 0
            say(i, f"jumps to {squares[i]}.", console)
    if squares[i] != before and (squares[i] == 7 or squares[i] == 14):
        if kinds[i] == 1:
            squares[i] -= 2
            say(i, f"slips in the mud, back to {squares[i]}.", console)
        elif kinds[i] == 3:
            squares[i] += 2
            say(i, f"slides in the mud, on to {squares[i]}.", console)


def race(names: list[str], console: Console, roller: Roller) -> int:
    """Run a race, with one lane for each name. Return the number of the lane that wins."""
    global kinds, squares, asleep, fed, spring, carrot, n
    if len(names) < 2 or len(names) > 4:
        raise ValueError("a race needs 2 to 4 lanes")
    kinds = []
    squares = []
    for name in names:
        if name == "hare":
            k = 1
        elif name == "tortoise":
            k = 2
        elif name == "frog":
            k = 3
        else:
            raise ValueError(f"there is no animal called {name!r}")
        if k in kinds:
            raise ValueError(f"only one {name} can race")
        kinds.append(k)
        squares.append(0)
    asleep = False
    fed = False
    spring = 0
    carrot = True
    n = 0
    while True:
        n += 1
        if carrot:
            reply = console.ask(f"Round {n}. Press Enter, or type a lane to throw your carrot.")
            for i in range(len(kinds)):
                if reply.strip() == str(i + 1):
                    carrot = False
                    if kinds[i] == 1:
                        asleep = True
                        say(i, "eats the carrot and feels sleepy.", console)
                    elif kinds[i] == 2:
                        fed = True
                        say(i, "eats the carrot and feels strong.", console)
                    elif kinds[i] == 3:
                        spring += 2
                        say(i, "sits on the carrot.", console)
        else:
            console.ask(f"Round {n}. Press Enter.")
        for i in range(len(kinds)):
            turn(i, console, roller)
            if squares[i] >= 20:
                say(i, "wins!", console)
                return i + 1
        for i in range(len(kinds)):
            bar = "█" * squares[i] + "░" * (20 - squares[i])
            if kinds[i] == 1:
                console.show(f"{i + 1} {bar} hare")
            elif kinds[i] == 2:
                console.show(f"{i + 1} {bar} tortoise")
            elif kinds[i] == 3:
                console.show(f"{i + 1} {bar} frog")
