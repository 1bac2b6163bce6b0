"""Runs a race, and compares all that it said with what it should have said."""

import random
from itertools import zip_longest

from stages.given.fakes import LoadedRoller

from oopdeck.checks import Text, expect_that, seen_through

from .console_tools import ScriptedConsole

LINES_BEFORE = 3


class Lines(list):
    """A list that the prompt prints one item to a line."""

    def __repr__(self):
        return "\n".join(self)


def story(console):
    """Every line that was asked or shown, in order."""
    return Lines(line for _, text in console.events for line in str(text).split("\n"))


def run(race, names, rolls, replies=()):
    """Every line that this race shows or asks, then its result and how many dice it rolled."""
    console, roller = ScriptedConsole(*replies), LoadedRoller(d6=rolls)
    winner = race(list(names), console, roller)
    return Lines([*story(console), f"(it returns {winner!r})", f"(it has rolled {dice(roller)})"])


def dice(roller):
    """How many dice of each kind were rolled."""
    return ", ".join(f"{roller.rolled.count(die)}{die}" for die in sorted(set(roller.rolled)))


def expect_lines(got, expected):
    """Shows the first line that differs, after the few that led to it."""
    for number, (line, wanted) in enumerate(zip_longest(got, expected, fillvalue="(nothing)")):
        if line != wanted:
            before = expected[max(0, number - LINES_BEFORE) : number]
            expect_that(Text("\n".join([*before, line])), False, "\n".join([*before, wanted]))


def moves(lines):
    """Only the lines about the animals."""
    return Lines(line for line in lines if line.startswith("Lane"))


@seen_through(moves)
def expect_opening(got, expected):
    """The race must begin with these lines about the animals."""
    wanted = [line.strip() for line in expected.strip().split("\n")]
    expect_lines(moves(got)[: len(wanted)], wanted)


def some_races(count):
    """The names, rolls and replies of races that the original can run. Always the same ones."""
    chance = random.Random(11)
    for _ in range(count):
        names = chance.sample(["hare", "tortoise", "frog"], chance.choice([2, 3]))
        rolls = [chance.randint(1, 6) for _ in range(6)] + [4]  # 7 rolls suit 2 lanes and 3
        yield names, rolls, chance.choices(["", "", "", "1", "2", " 3 ", "4", "0", "hare"], k=4)


class BusyConsole(ScriptedConsole):
    """While it waits for a reply, something else happens."""

    def __init__(self, *replies, meanwhile):
        super().__init__(*replies)
        self._meanwhile = meanwhile

    def ask(self, prompt, timeout=None):
        self._meanwhile()
        return super().ask(prompt, timeout)
