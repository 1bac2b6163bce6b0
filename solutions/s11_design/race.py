"""The animal race, with one class for each kind of animal."""

import run_button  # lets you run this file by itself

from abc import ABC, abstractmethod
from typing import NamedTuple

from ..given.console import Console
from ..given.roller import Roller

FINISH = 20
HALFWAY = 10
MUD = (7, 14)


class Move(NamedTuple):
    """How far an animal goes, and the words for it."""

    squares: int
    words: str


class Animal(ABC):
    """Knows how it moves, and nothing about the track."""

    name: str
    in_mud: Move | None = None

    @abstractmethod
    def move(self, roller: Roller) -> Move:
        """Take one turn."""

    @abstractmethod
    def take_carrot(self) -> str:
        """React to the carrot, and return the words for it."""


class Hare(Animal):
    """Runs as far as it rolls, but sleeps after a 6."""

    name = "hare"
    in_mud = Move(-2, "slips in the mud, back")

    def __init__(self) -> None:
        self._is_asleep = False

    def move(self, roller: Roller) -> Move:
        if self._is_asleep:
            self._is_asleep = False
            return Move(0, "sleeps")
        roll = roller.roll(6)
        self._is_asleep = roll == 6
        return Move(roll, "runs")

    def take_carrot(self) -> str:
        self._is_asleep = True
        return "eats the carrot and feels sleepy."


class Tortoise(Animal):
    """Slow and steady."""

    name = "tortoise"

    def __init__(self) -> None:
        self._is_fed = False

    def move(self, roller: Roller) -> Move:
        squares = 2 if roller.roll(6) <= 2 else 3
        if self._is_fed:
            self._is_fed = False
            squares *= 2
        return Move(squares, "walks")

    def take_carrot(self) -> str:
        self._is_fed = True
        return "eats the carrot and feels strong."


class Frog(Animal):
    """Crouches on an odd roll, which makes its next jump longer."""

    name = "frog"
    in_mud = Move(2, "slides in the mud, on")

    def __init__(self) -> None:
        self._spring = 0

    def move(self, roller: Roller) -> Move:
        roll = roller.roll(6)
        if roll % 2 == 1:
            self._spring += 1
            return Move(0, "crouches")
        squares = roll + self._spring
        self._spring = 0
        return Move(squares, "jumps")

    def take_carrot(self) -> str:
        self._spring += 2
        return "sits on the carrot."


KINDS: dict[str, type[Animal]] = {"hare": Hare, "tortoise": Tortoise, "frog": Frog}


def make_animal(name: str) -> Animal:
    """Return a new animal of the kind with this name."""
    if name not in KINDS:
        raise ValueError(f"there is no animal called {name!r}")
    return KINDS[name]()


class Lane:
    """One strip of the track: how far its team has got, and which animal is running."""

    def __init__(self, number: int, team: str, console: Console) -> None:
        self.number = number
        self._runner, *self._waiting = [make_animal(name) for name in team.split("+", 1)]
        self._console = console
        self._square = 0

    @property
    def has_won(self) -> bool:
        return self._square >= FINISH

    def take_turn(self, roller: Roller) -> None:
        move = self._runner.move(roller)
        self._make(move)
        if move.squares and self._square in MUD and self._runner.in_mud:
            self._make(self._runner.in_mud)
        if self.has_won:
            self._say("wins!")
        elif self._square >= HALFWAY and self._waiting:
            self._runner = self._waiting.pop()
            self._say("takes over.")

    def take_carrot(self) -> None:
        self._say(self._runner.take_carrot())

    def __str__(self) -> str:
        bar = "█" * self._square + "░" * (FINISH - self._square)
        return f"{self.number} {bar} {self._runner.name}"

    def _make(self, move: Move) -> None:
        self._square += move.squares
        self._say(f"{move.words} to {self._square}." if move.squares else f"{move.words}.")

    def _say(self, words: str) -> None:
        self._console.show(f"Lane {self.number}: the {self._runner.name} {words}")


class Race:
    """The rounds of one race, and its one carrot."""

    def __init__(self, names: list[str], console: Console, roller: Roller) -> None:
        if not 2 <= len(names) <= 4:
            raise ValueError("a race needs 2 to 4 lanes")
        self._lanes = [Lane(number, team, console) for number, team in enumerate(names, start=1)]
        self._console = console
        self._roller = roller
        self._round = 0
        self._has_carrot = True

    def run(self) -> int:
        """Play rounds until a lane wins, and return its number."""
        while True:
            self._start_round()
            for lane in self._lanes:
                lane.take_turn(self._roller)
                if lane.has_won:
                    return lane.number
            for lane in self._lanes:
                self._console.show(str(lane))

    def _start_round(self) -> None:
        self._round += 1
        if not self._has_carrot:
            self._console.ask(f"Round {self._round}. Press Enter.")
            return
        prompt = f"Round {self._round}. Press Enter, or type a lane to throw your carrot."
        reply = self._console.ask(prompt).strip()
        for lane in self._lanes:
            if reply == str(lane.number):
                self._has_carrot = False
                lane.take_carrot()


def race(names: list[str], console: Console, roller: Roller) -> int:
    """Run a race, with one lane for each name. Return the number of the lane that wins."""
    return Race(names, console, roller).run()
