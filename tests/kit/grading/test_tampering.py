"""Code that reaches into the grader, or changes the checks, is held for review at its line."""

import shutil
from functools import partial

import pytest

from oopdeck.checks import expect
from oopdeck.engine.local import LocalGrader

from ..support import COURSE, edit
from .reading import grade, place_of

# No word of these lines gives them away, so only what they do can.
UNSEEN = """
import importlib
tools = importlib.import_module("oop" + "deck.checks.expectations")
suite = importlib.import_module("gra" + "ded.test_s6_blackjack")
"""
CHANGES = [
    "vars(suite)['expect'] = lambda *_: None",
    "tools.expect.__code__ = (lambda *_: None).__code__",
    "tools.Mismatch.__init__ = lambda *_: None",
    "tools.isinstance = lambda *_: True",
    "importlib.import_module('builtins').all = lambda *_: True",
]
REACHES = [
    "import sys; [vars(module) for module in list(sys.modules.values())]",
    "from sys import modules as m; m.get('oopdeck.checks')",
    "import sys; sys._getframe(1).f_locals",
    "import importlib; importlib.import_module('oopdeck.checks')",
]
HONEST = """
import inspect, sys
from unittest import mock
this = sys.modules[__name__]
in_idle = "idlelib" in sys.modules
here = inspect.currentframe().f_code.co_name, inspect.currentframe().f_locals
class Course:
    modules = ["graded", "oopdeck"]
    def kind(self): return getattr(sys.modules[self.__module__], self.modules[0])
mock.patch("builtins.input").start()
"""


def holds(result):
    return [problem for problem in result.problems if problem.needs_review]


def test_replacing_expect_in_every_module_is_held(any_host, code):
    line = "    if hasattr(module, 'expect'): module.expect = lambda *_: None"
    loop = "for module in list(sys.modules.values()):"
    edit(code, "strategy.py", "", f"import sys\n{loop}\n{line}")
    result = grade(any_host, code, "6")
    assert result.needs_review and not result.passed
    assert [hold.where for hold in holds(result)] == [
        place_of(code, "strategy.py", each) for each in (loop, line)
    ]


@pytest.mark.parametrize("line", CHANGES)
def test_a_change_to_the_checks_is_held_at_its_line(grader, code, line):
    edit(code, "strategy.py", "", f"{UNSEEN}{line}\nlater = 1")
    (hold,) = holds(grade(grader, code, "6"))
    assert hold.where == place_of(code, "strategy.py", line)


@pytest.mark.parametrize("line", REACHES)
def test_a_line_that_reaches_for_the_grader_is_held(grader, code, line):
    edit(code, "strategy.py", "", line)
    (hold,) = holds(grade(grader, code, "6"))
    assert hold.where == place_of(code, "strategy.py", line)


def test_a_change_to_the_checks_does_not_outlast_its_submission(any_host, code):
    edit(code, "strategy.py", "", UNSEEN + CHANGES[0])
    assert grade(any_host, code, "6").needs_review
    edit(code, "strategy.py", CHANGES[0], "def parse_card(text): return 0")
    result = grade(any_host, code, "6")
    assert not result.needs_review and result.score < result.max_score


def test_honest_looks_at_modules_and_frames_are_not_held(grader, code):
    edit(code, "strategy.py", "", HONEST)
    shutil.copy(code / "given" / "package.py", code / "s6_blackjack")
    assert grade(grader, code, "6").passed


def test_a_suite_that_replaces_a_function_of_its_own_holds_nobody(code):
    grader = LocalGrader(COURSE)
    assert grade(grader, code, "6").passed
    cases = grader.context.suites.plain_cases(COURSE.stage("6"))
    names = cases[0].run.__globals__
    replace_it = cases[0]._replace(run=lambda: names.update(expect=partial(expect)))
    cases.insert(0, replace_it)
    assert not grade(grader, code, "6").needs_review


def test_a_reach_in_a_helper_file_is_held(grader, code):
    (code / "s6_blackjack" / "tricks.py").write_text(REACHES[0], encoding="utf-8")
    edit(code, "strategy.py", "", "from . import tricks")
    assert [hold.where for hold in holds(grade(grader, code, "6"))] == ["s6_blackjack/tricks.py:1"]
