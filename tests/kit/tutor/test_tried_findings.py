"""What is said is tried first: edits that pass by accident, blame, and faults that come in twos."""

import pytest

from ..corpus.program import Define, Program, Swap
from .programs import first_shown

CHARACTER, FIGHTERS, SNAP = "character.py", "fighters.py", "snap.py"
# Each with part of the line that must be marked, and part of what must be said.
CASES = [
    (
        Program(
            "another method, and a second fault",
            Swap("player.py", "self._name = name.strip()", 'self._name = name.replace(" ", "")'),
            Swap("player.py", "raise ValueError", "raise TypeError"),
        ),
        "name.replace",
        "`strip`",
    ),
    (
        Program(
            "a test that is always true would hide the faulty line, in a long check",
            Swap("champion.py", "if self._wounds == 0:", "if random.randint(1, 3) == 1:"),
            Swap("champion.py", "", "import random"),
        ),
        "random.randint",
        "one chance in four.",
    ),
    (
        Program(
            "copies of the hands",
            Swap("showdown.py", "self.mine = mine", "self.mine = Hand(mine)"),
            Swap("showdown.py", "self.theirs = theirs", "self.theirs = Hand(list(theirs))"),
        ),
        "Hand(mine)",
        "",
    ),
    (
        Program(
            "a number that is never reached would hide the faulty line",
            Swap("champion.py", "if self._wounds == 0:", "if attack.roll < 10:"),
            Swap("champion.py", "            return attack\n", "            return attack.roll\n"),
        ),
        "return attack.roll",
        "whole object",
    ),
    (
        Program(
            "the constant is right, and its range is not",
            Swap(
                "showdown.py",
                "not 1 <= points <= HIGHEST_STAKE",
                "points not in range(1, HIGHEST_STAKE)",
            ),
        ),
        "range(1, HIGHEST_STAKE)",
        "gives the numbers 1 to 4, and it should give the numbers 1 to 5",
    ),
    (
        Program(
            "two faults in one task",
            Swap(CHARACTER, "- self.armor", "+ self.armor"),
            Swap(CHARACTER, "self.strength > 0", "self.strength >= 0"),
        ),
        "+ self.armor",
        "one more problem",
    ),
    (
        Program(
            "a missing step, and a second fault",
            Swap(SNAP, "        self.shuffle_deck()\n", ""),
            Swap(SNAP, '        self.console.show("The cards ran out with no snap.")\n', ""),
        ),
        "",
        "A step is missing",
    ),
    (
        Program(
            "a stage's diagnosis that is true of another failure",
            Swap("two_player_snap.py", "__init__(console, cards)", "__init__(console)"),
            Swap("two_player_snap.py", "self._turns_taken += 1", "self._turns_taken += 2"),
        ),
        "__init__(console)",
        "`cards`",
    ),
    (
        Program(
            "an object that is shared under another name",
            Swap(FIGHTERS, "Dice(3, 6)", "MOB"),
            Swap(FIGHTERS, "", "MOB = Dice(3, 6)"),
            Swap(
                FIGHTERS,
                "self.defense_dice = Dice(dice_left, self.defense_dice.sides)",
                "self.defense_dice.count = dice_left",
            ),
        ),
        "MOB",
        "made only once, on line",
    ),
    (
        Program(
            "a list on the class that this failure does not need",
            Swap(
                SNAP, "        self._face_up_pile: list[Card] = []\n", "\n    _face_up_pile = []\n"
            ),
            Swap(SNAP, '__init__("Snap"', '__init__("snap"'),
        ),
        '__init__("snap"',
        "There is another problem",
    ),
    (
        Program(
            "a flaw in a function that is not behind the failure",
            Swap(
                CHARACTER,
                "        if attack.lethal:",
                "        roll + 0\n        if attack.lethal:",
            ),
            Define(
                CHARACTER,
                "Character.is_alive",
                """
                @property
                def is_alive(self):
                    return str(self.strength) != "none"
                """,
            ),
        ),
        '!= "none"',
        "There is another problem",
    ),
    (
        Program(
            "a hand that is its own iterator",
            Define(
                "hand.py",
                "Hand.__iter__",
                """
                def __iter__(self):
                    self._place = 0
                    return self

                def __next__(self):
                    if self._place >= len(self._cards):
                        raise StopIteration
                    self._place += 1
                    return self._cards[self._place - 1]
                """,
            ),
        ),
        "return self",
        "new iterator",
    ),
    (
        Program(
            "one side of an or is not compared",
            Swap("card.py", "if suit not in SUITS:", "if suit or symbol not in SYMBOLS:"),
        ),
        "if suit or symbol",
        "`suit` is not compared with anything",
    ),
    (
        Program("a description without the ability", Swap("champion.py", "Rage adds", "She adds")),
        "She adds",
        "'Rage'",
    ),
]


@pytest.mark.parametrize(("program", "line", "words"), CASES, ids=lambda each: f"{each}"[:50])
def test_the_true_cause_is_named(grader, code, program, line, words):
    shown = first_shown(grader, program.apply(code), program.stage)
    text = (code / shown.where.partition(":")[0]).read_text(encoding="utf-8")
    assert shown.name, shown
    assert line in text.split("\n")[shown.line - 1], shown
    assert words in shown.diagnosis, shown
    assert "wrong comparison" not in shown.diagnosis, shown  # which here is only ever an accident


def test_one_checks_values_are_not_given_as_anothers(grader, code):
    program = Program("deals from the bottom", Swap("dealing.py", ".pop(0)", ".pop()"))
    (stage,) = grader.grade(program.apply(code), [program.stage]).stages
    first, *others = (check.diagnosis for check in stage.failures(stage.next_task))
    assert "In this check" in first
    assert others and not any("In this check" in each for each in others)
