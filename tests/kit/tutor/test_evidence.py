"""The line that is blamed, and the words, where the obvious guess is wrong."""

import pytest

from oopdeck.grader import Grader

from ..corpus.program import Define, Program, Swap
from .programs import Exercise, course_of, first_shown

CHARACTER, GAME = "character.py", "card_game.py"
# Each with part of the line that must be marked, and part of what must be said.
IN_THE_STAGES = [
    (
        Program(
            "a misspelt total", Swap("ex03_method.py", "biscuits += count", "biscuit += count")
        ),
        "self.biscuit += count",
        "biscuits",
    ),
    (
        Program(
            "a misspelt name that the README gives",
            Define(
                GAME,
                "CardGame.__init__",
                """
                def __init__(self, name, cards=None):
                    self.name = name
                    self._deck_of_cards = []
                    for card in cards or [Card(a, b) for a in SUITS for b in SYMBOLS]:
                        self._deck_of_card.append(card)
                """,
            ),
            Swap(GAME, "return list(self._deck_of_cards)", 'raise NotImplementedError("Task 1.6")'),
        ),
        "self._deck_of_card.append",
        "_deck_of_cards",
    ),
    (
        Program("a deck of texts", Swap(GAME, "[Card(suit, symbol) for", "[symbol + suit for")),
        "symbol + suit",
        "",
    ),
    (
        Program(
            "numbers on the class, and no constructor",
            Define(
                "fighters.py",
                "Barbarian",
                """
                class Barbarian(Character):
                    name = "Barbarian"
                    armor = 0

                    def describe(self):
                        return "Barbarian"
                """,
            ),
        ),
        "class Barbarian",
        "no `__init__` of its own",
    ),
    (
        Program(
            "a test that is never true",
            Swap("showdown.py", "not 1 <= points <= HIGHEST_STAKE", "points < 1 and points > 5"),
        ),
        "points < 1 and points > 5",
        "`or`",
    ),
    (
        Program(
            "state on a class", Swap("race.py", "self._is_asleep = True", "Hare._is_asleep = True")
        ),
        "Hare._is_asleep",
        "Hare",
    ),
    (
        Program(
            "a number as text", Swap("ex10_type_hints.py", "len(self.toys)", "str(len(self.toys))")
        ),
        "str(len(",
        "str",
    ),
    (
        Program(
            "calculated once",
            Define(CHARACTER, "Character.is_alive", ""),
            Swap(
                CHARACTER,
                "self.armor = armor",
                "self.armor = armor\n        self.is_alive = strength > 0",
            ),
        ),
        "self.is_alive = strength > 0",
        "is_alive",
    ),
    (
        Program(
            "the timer is made after the question",
            Swap("timed_snap.py", "        timer = Timer(SECONDS_TO_SNAP, self._clock)\n", ""),
            Swap(
                "timed_snap.py",
                "        if reply",
                "        timer = Timer(2, self._clock)\n        if reply",
            ),
        ),
        "",
        "line 3",
    ),
    (
        Program(
            "the class is asked",
            Swap("timed_snap.py", "self.console.ask(prompt", "Console.ask(self, prompt"),
        ),
        "Console.ask(self",
        "class",
    ),
    (
        Program("a name for the winner", Swap("battle.py", "return winner", "return winner.name")),
        "return winner.name",
        "whole object",
    ),
    (
        Program("a colon for =", Swap("playing_card.py", 'CLUBS = "C"', 'CLUBS: "C"')),
        'CLUBS: "C"',
        "=",
    ),
    (
        Program(
            "one failure, and another's flaw",
            Swap(
                CHARACTER,
                "Attack(self.attack_dice.roll(self._roller))",
                "self.attack_dice.roll(self._roller)",
            ),
            Swap(CHARACTER, "self._strength = max(0,", "strength = max(0,"),
        ),
        "return self.attack_dice.roll",
        "",
    ),
]

TAKE = Exercise(
    21,
    "def longer(words, size):\n    return [word for word in words if len(word) > size]\n",
    [
        ("longer(['ox', 'horse', 'cat', 'zebra'], 4)", "['horse', 'zebra']"),
        ("longer(['mouse', 'cat', 'goat', 'ox'], 3)", "['mouse', 'goat']"),
        ("longer(['ant', 'bee', 'cow', 'horse'], 4)", "['horse']"),
        ("longer([], 1)", "[]"),
        ("longer((), 1)", "[]"),
    ],
)
# The body of `longer`, with `<` at the end of the line that must be marked, and what must be said.
IN_A_FUNCTION = {
    "if words == []: return [] <|first = words[0]|return [w for w in words if len(w) > size]": (
        "empty tuple"
    ),
    "out = []|for w in words:|  out = [] <|  if len(w) > size: out.append(w)|return out": (
        "above the loop"
    ),
    "for w in words:|  if len(w) > size:|    return w <": "must be a list",
    "i = 0|out = []|while i < len(words): <|  w = words[i]|return out": "changes `i`",
    "for i in range(len(words)):|  if len(words[i]) <= size:|    del words[i] <|return words": (
        "shorter inside the loop"
    ),
    "for w in words[:]:|  if len(w) <= size:|    words.remove(len(w)) <|return words": (
        "`remove` looks for an item"
    ),
    "top = words[0]|return [w for w in words if len(w) >= size] <": "one more problem",
    "out = []|for w in words:|  if len(w) > size:|    out += w <|return out": "append",
    "print([w for w in words if len(w) > size]) <": "does not return it",
    "words = [] <|return [w for w in words if len(w) > size]": "replaces the parameter",
    "out = []|for w in words:|  if len(w) > size: <|    words.count(w)|return out": (
        "ever changes `out`"
    ),
}


@pytest.mark.parametrize(
    ("program", "line", "words"), IN_THE_STAGES, ids=lambda each: f"{each}"[:40]
)
def test_the_cause_is_found_in_a_stage(grader, code, program, line, words):
    shown = first_shown(grader, program.apply(code), program.stage)
    text = (code / shown.where.partition(":")[0]).read_text(encoding="utf-8")
    assert shown.name, shown
    assert line in text.split("\n")[shown.line - 1], shown
    assert words in shown.diagnosis, shown


@pytest.fixture(
    scope="module", params=["shown", pytest.param("absent", marks=pytest.mark.thorough)]
)
def own_grader(request, tmp_path_factory):
    with Grader(course_of([TAKE], tmp_path_factory.mktemp("course"), request.param)) as grader:
        grader.is_strict = True
        yield grader


def shown_for(grader, folder, body):
    lines = [f"    {line.removesuffix(' <')}\n" for line in body.split("|")]
    return TAKE.shown(grader, folder, "".join(["def longer(words, size):\n", *lines]))


@pytest.mark.parametrize(("body", "words"), IN_A_FUNCTION.items())
def test_the_cause_is_found_in_a_function(own_grader, tmp_path, body, words):
    shown = shown_for(own_grader, tmp_path, body)
    marked = next(n for n, line in enumerate(body.split("|"), start=2) if line.endswith(" <"))
    assert (shown.line, words in shown.diagnosis) == (marked, True), shown


def test_a_cause_that_is_not_found_is_said_to_be_so(own_grader, tmp_path):
    shown = shown_for(
        own_grader,
        tmp_path,
        "a = words[:2]|b = [w[:size] for w in a]|c = [w[:size] for w in b]|return c[:size]",
    )
    assert shown.diagnosis.startswith("The cause was not found.")
    assert (shown.name, "look at" in shown.message) == (None, False)
    is_shown = own_grader.course.stage(TAKE.id).shows_reference
    contrast = "`longer(['ox'], 4)` gives ['ox'], and should give []"
    assert (contrast in shown.diagnosis) == is_shown


def test_a_flaw_that_the_failure_does_not_need_is_another_problem(own_grader, tmp_path):
    body = "sorted(words)|return [w for w in words if len(w) >= size]"
    shown = shown_for(own_grader, tmp_path, body)
    assert (shown.line, shown.name) == (3, "boundary")
    assert "There is another problem, on line 2" in shown.diagnosis
