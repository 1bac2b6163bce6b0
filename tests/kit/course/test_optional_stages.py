"""Mistakes in stages 8 to 11 that only a second object, a shared name or another Python shows."""

import sys

import pytest

from ..corpus.program import Program, Swap

C, L, P = "champion.py", "last_card.py", "playing_card.py"
RESET, COUNT = "self._wounds = 0", "self._wounds += 1"


def champion(title, reset, count, read, preamble=""):
    return Program(
        title,
        Swap(C, RESET, reset),
        Swap(C, COUNT, count),
        Swap(C, "self._wounds == 0", f"{read} == 0"),
        Swap(C, "+ self._wounds", f"+ {read}"),
        Swap(C, "class Champion", f"{preamble}\nclass Champion"),
    )


WRONG = {
    champion("on the class", "Champion.n = 0", "Champion.n += 1", "Champion.n"): "8.1",
    champion("in one list", "ALL.clear()", "ALL.append(1)", "len(ALL)", "ALL = []"): "8.1",
    champion("by name", "N[self.name] = 0", "N[self.name] += 1", "N[self.name]", "N = {}"): "8.1",
    Program(
        "points by name",
        Swap(L, "def play_last_card(", "def _play("),
        Swap(
            L,
            "",
            "import functools\n@functools.wraps(_play)\n"
            "def play_last_card(deck, players, *more, **rules):\n"
            "    names = [player.name for player in players]\n"
            "    points = dict(zip(names, _play(deck, players, *more, **rules)))\n"
            "    return [points[name] for name in names]",
        ),
    ): "11.5",
    Program(
        "passes counted on the class",
        Swap(L, "hand_size)\n        self._passes = 0", "hand_size)\n        Game._passes = 0"),
        Swap(L, "self._passes += 1", "Game._passes += 1"),
        Swap(L, "self._passes = 0", "Game._passes = 0"),
    ): "11.6",
    Program(
        "one pass too many after a card",
        Swap(L, "card\n        self._passes = 0", "card\n        self._passes = -1"),
    ): "11.4",
}
RIGHT = [
    champion("by object", "N[id(self)] = 0", "N[id(self)] += 1", "N[id(self)]", "N = {}"),
    Program("counts its kind", Swap(C, RESET, f"{RESET}; Champion.made = 1 + 0 * id(self)")),
]


def graded(program, code, grader):
    return grader.grade(program.apply(code), [program.stage], quick=True).stages[0]


@pytest.mark.parametrize("program", WRONG, ids=repr)
def test_it_costs_its_own_task_only(program, code, grader):
    stage = graded(program, code, grader)
    assert [task.id for task in stage.tasks if not task.score] == [WRONG[program]]


@pytest.mark.parametrize("program", RIGHT, ids=repr)
def test_state_outside_the_object_that_does_no_harm_is_allowed(program, code, grader):
    assert graded(program, code, grader).passed


def test_a_member_in_an_f_string_is_graded_as_the_newest_python_has_it(code, grader):
    stage = graded(Program("", Swap(P, "self.suit.value", 'f"{self.suit}"')), code, grader)
    (failure,) = stage.failures(stage.next_task)
    assert "Suit." in failure.got
    assert any("3.10" in each.message for each in stage.advice) == (sys.version_info < (3, 11))


def test_a_value_in_an_enum_is_graded_as_the_newest_python_has_it(code, grader):
    edit = Swap(P, "not in SYMBOLS:", "not in SYMBOLS or letter not in Suit:")
    stage = graded(Program("", edit), code, grader)
    assert stage.passed
    assert any("3.12" in each.message for each in stage.advice) == (sys.version_info < (3, 12))
