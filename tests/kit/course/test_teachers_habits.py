"""`oopdeck new` on homework that was not written for it."""

import pytest

from oopdeck.authoring.new import make_stage
from oopdeck.authoring.verify import prove
from oopdeck.course import find_course
from oopdeck.course.skeleton import render
from oopdeck.errors import OopdeckError
from oopdeck.grader import Grader
from oopdeck.workspace.init import init_workspace


def make(home, solutions, tests):
    for name, text in {**solutions, "test_it.py": tests}.items():
        (home / name).write_text(text, encoding="utf-8")
    make_stage("hw", home / "cs1", [home / name for name in solutions], [home / "test_it.py"])
    return find_course(home / "cs1", private=True)


def scores(grader, home, text):
    (home / "hw.py").write_text(text, encoding="utf-8")
    return [task.score for task in grader.grade(home, quick=True).stages[0].tasks]


PARTS = """\
class Base:
    def secret(self):
        return 1


class Kind: ...


class Unasked(Exception): ...


def make():
    return Kind()
"""
WHOLE = """\
{}


class Whole({}Base):
    def size(self, kind: {}Kind):
        return self.secret()
"""


@pytest.mark.parametrize(
    ("line", "prefix"),
    [
        ("from parts import Base, Unasked, Kind", ""),
        ("from parts import *", ""),
        ("import parts", "parts."),
    ],
)
def test_a_skeleton_has_what_it_needs_from_another_file_and_no_more(tmp_path, line, prefix):
    tests = "from whole import Whole\nfrom parts import make\n"
    tests += "def test_size(): assert Whole().size(make()) == 1\n"
    files = {"parts.py": PARTS, "whole.py": WHOLE.format(line, prefix, prefix)}
    course = make(tmp_path, files, tests)
    skeleton = "".join(render(course, course.stages[0]).values())
    assert "class Base" in skeleton and "class Kind" in skeleton
    assert "Unasked" not in skeleton and "secret" not in skeleton


SOLUTION = """\
def max(a, b):
    return a if a > b else b


def root(n):
    return n**0.5


def evens(n):
    return [2 * i for i in range(n)]
"""
SCRIPT = """\
import math
import unittest

import pytest
from hw import *

hw = pytest.importorskip("hw")


def test_max():
    assert max(1, 2) == 2


def test_root():
    assert math.isclose(root(9), 3)


def test_evens():
    return hw.evens(2) == list((0, 2))


test_max()
test_root()
print("All passed")
unittest.main()
"""


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    course = make(tmp_path_factory.mktemp("teacher"), {"hw.py": SOLUTION}, SCRIPT)
    with Grader(course) as grader:
        yield grader


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (SOLUTION + "list = [1]\nmath = 5\ndef setup_function(): 1 / 0\n", [1, 1, 1]),
        (SOLUTION.replace("def max", "def biggest"), [0, 1, 1]),
        (SOLUTION.replace("**0.5", "") + "class math:\n    isclose = pow\n", [1, 0, 1]),
        (SOLUTION.replace("2 * i", "i"), [1, 1, 0]),
    ],
)
def test_a_script_of_tests_with_a_star_import_marks_each_task_alone(grader, tmp_path, text, wanted):
    assert scores(grader, tmp_path, text) == wanted


LOANS = """\
FEE = 1


class Loan:
    RATE = 2

    def __init__(self, days):
        self.days = days
        self.paid = FEE * 0

    def fine(self):
        return self.days * self.RATE + FEE
"""
LOAN_TESTS = """\
from hw import Loan

def test_new(): assert Loan(3).paid == 0
def test_fine(): assert Loan(3).fine() == 7
"""


def test_a_stand_in_does_not_mend_a_constant_that_the_student_made_up(tmp_path):
    slip = LOANS.replace("self.paid", "self.payed")
    with Grader(make(tmp_path, {"hw.py": LOANS}, LOAN_TESTS)) as grader:
        assert scores(grader, tmp_path, slip.replace("self.days =", "days =")) == [0, 1]
        assert scores(grader, tmp_path, slip.replace("RATE = 2", "RATE = 20")) == [0, 0]
        assert scores(grader, tmp_path, slip.replace("FEE = 1", "FEE = 10")) == [0, 0]


COMPASS = """\
from enum import Enum

STEP = 1


class Way(Enum):
    NORTH = 0
    SOUTH = 1

    def flip(self):
        return Way(STEP - self.value)  # secret


class Lost(Exception):
    def __str__(self):
        return "secret"


def wind():
    return "secret"


def turn(way):
    if wind() == "storm":
        raise Lost
    return way.flip()
"""
COMPASS_TESTS = """\
import pytest
from unittest.mock import patch
import hw

def test_turn(monkeypatch):
    monkeypatch.setattr(hw, "STEP", 1)
    assert hw.turn(hw.Way.NORTH) is hw.Way.SOUTH

def test_storm():
    with patch("hw.wind", return_value="storm"), pytest.raises(hw.Lost):
        hw.turn(hw.Way.NORTH)
"""


def test_a_skeleton_has_what_tests_name_or_patch_without_its_methods(tmp_path):
    course = make(tmp_path, {"hw.py": COMPASS}, COMPASS_TESTS)
    skeleton = render(course, course.stages[0])["hw.py"]
    assert all(part in skeleton for part in ("STEP = 1", "SOUTH = 1", "class Lost", "def wind"))
    assert "secret" not in skeleton and "flip" not in skeleton


def test_files_import_each_other_as_they_did_in_the_students_own_project(tmp_path):
    files = {"units.py": "def one(): return 1\n", "parts.py": "def two(): return 2\n"}
    files["hw.py"] = "import units\nfrom parts import two\ndef f(): return units.one() + two()\n"
    tests = "import hw, parts, units\ndef test_f(): assert hw.f() == units.one() + parts.two()\n"
    with Grader(make(tmp_path, files, tests)) as grader:
        for line in ("from src.parts import two", "from src import parts\ntwo = parts.two"):
            text = files["hw.py"].replace("from parts import two", line)
            assert scores(grader, tmp_path, text) == [1]


def test_the_teacher_is_told_of_slips_that_would_leak_or_forbid_nothing(tmp_path):
    solution = "def twice(n):\n    return 2 * n\n"
    tests = f"import hw\n{solution}def test_twice(): assert hw.twice(2) == twice(2)\n"
    (tmp_path / "hw.py").write_text(solution, encoding="utf-8")
    (tmp_path / "t.py").write_text(tests, encoding="utf-8")
    made = make_stage("hw", tmp_path / "cs1", [tmp_path / "hw.py"], [tmp_path / "t.py"])
    assert made.in_the_tests == ["twice"]

    rubric = tmp_path / "cs1/grading/rubrics/s20_hw.toml"
    text = rubric.read_text(encoding="utf-8")
    rules = 'forbids = ["sorterd", "math.sqr", "sqrt", ".sort", "os.getcwd", "heapq"]'
    rubric.write_text(f'supplied = ["RATE"]\n{text}{rules}\n', encoding="utf-8")
    course = find_course(tmp_path / "cs1", private=True)
    (proof,) = prove(course, course.stages)
    ends = [fault.split()[-1] for fault in proof.findings["tasks"].faults]
    assert ends == ['"sorted"?', '"math.sqrt"?', "RATE"]
    with pytest.raises(OopdeckError, match="must not see"):
        init_workspace(find_course(tmp_path / "cs1"), tmp_path)
