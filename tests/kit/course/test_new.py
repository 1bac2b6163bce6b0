"""`oopdeck new`, and ordinary tests as a stage's checks."""

import re
import shutil
import subprocess
import sys

import pytest

from oopdeck.authoring.new import make_stage
from oopdeck.course import find_course
from oopdeck.course.skeleton import render
from oopdeck.engine.forbidden import find_uses
from oopdeck.errors import OopdeckError
from oopdeck.grader import Grader
from oopdeck.workspace.init import init_workspace

from ..support import ROOT, oopdeck
from .assignment import LABEL, SOLUTION, write_assignment
from .test_withholding import holds_the_secret

PRIVATE = """\
from tin import Tin
from oopdeck.checks import check


@check("20.2")
def test_a_big_tin():
    assert Tin(987654).take(1) == 987653
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    home = tmp_path_factory.mktemp("instructor")
    make_stage("Tin", home / "cs1", *write_assignment(home))
    rubric = home / "cs1/grading/rubrics/s20_tin.toml"
    rule = 'writes = ["in_order"]\nforbids = ["sorted", "sort"]'
    text = rubric.read_text(encoding="utf-8").replace('writes = ["in_order"]', rule)
    rubric.write_text(text, encoding="utf-8")
    (home / "cs1/tests/private").mkdir()
    (home / "cs1/tests/private/test_s20_tin.py").write_text(PRIVATE, encoding="utf-8")
    init_workspace(find_course(home / "cs1"), home / "workspace")
    return home / "cs1"


@pytest.fixture(scope="module")
def grader(folder):
    with Grader(find_course(start=folder.with_name("workspace"))) as grader:
        grader.is_strict = True
        yield grader


def written(tmp_path, *edits):
    text = SOLUTION.replace("zqx_answer", "mine")
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    (tmp_path / "s20_tin").mkdir(exist_ok=True)
    (tmp_path / "s20_tin/tin.py").write_text(text, encoding="utf-8")
    (tmp_path / "s20_tin/label.py").write_text(LABEL, encoding="utf-8")
    return tmp_path


def failures(result):
    return [check for check in result.stages[0].checks if check.status != "passed"]


def test_each_task_is_the_code_that_its_tests_are_the_first_to_need(folder):
    (stage,) = find_course(folder).stages
    assert [(task.writes, task.points) for task in stage.tasks] == [
        (("Tin.count", "Tin.__init__"), 1),
        (("Tin.take",), 4),
        (("Tin.__eq__",), 1),
        (("in_order",), 1),
        (("Tin.label", "Label.shout"), 1),
        (("greet",), 2),
    ]
    assert "Take some out" in stage.readme.read_text(encoding="utf-8")


def test_students_get_the_interface_and_none_of_the_answer(folder, grader):
    skeleton = render(grader.course, grader.course.stages[0])["tin.py"]
    assert all(part in skeleton for part in ("FULL = 10", "class EmptyError", "@property"))
    assert not holds_the_secret(folder.with_name("workspace"))
    result = grader.grade(folder.with_name("workspace") / "stages")
    assert result.score == 0 and result.stages[0].is_untouched


def test_verify_proves_only_the_folders_stages(folder):
    run = oopdeck("verify", "--course", folder)
    assert run.returncode == 0 and "10/10" in run.stdout and "s1_" not in run.stdout


@pytest.mark.parametrize(
    ("old", "new", "lines"),
    [
        (
            "have - wanted",
            "have + wanted",
            [">>> small = Tin(3)", ">>> small.take(1)", "expected  2", "got       4"],
        ),
        (
            "not enough",
            "no",
            [
                ">>> shared = Tin(0)",
                ">>> shared.take(99)",
                "expected  EmptyError, with a message that matches 'not enough'",
                "got       EmptyError: no biscuits",
            ],
        ),
        (
            "if wanted > self._mine",
            "if wanted > 6",
            [">>> tin = Tin(5)", ">>> tin.take(6)", "expected  EmptyError", "got       no error"],
        ),
        (
            "self.count == other.count",
            "False",
            [
                ">>> other = Tin(4)",
                ">>> student = Tin(4)",
                ">>> student",
                "expected  equal to other",
                "got       <a Tin> (comparing it by == gives False)",
            ],
        ),
        (
            "    return done",
            "    counts.clear()",
            [">>> counts = [3, 1, 2]", ">>> in_order(counts)", "expected  about [1, 2, 3]"],
        ),
    ],
)
def test_a_failure_is_told_as_lines_that_could_be_typed(grader, tmp_path, old, new, lines):
    first = failures(grader.grade(written(tmp_path, old, new)))[0]
    assert first.message.split("\n")[: len(lines)] == lines
    assert "asks for EmptyError" not in (first.diagnosis or "")


def test_a_slip_is_diagnosed_and_traced_with_no_solution_at_hand(grader, tmp_path):
    code = written(tmp_path, "return have - wanted", "have - wanted")
    first = failures(grader.grade(code))[0]
    assert "return" in first.diagnosis
    steps = grader.trace(code, grader.course.stages[0], first.id)["steps"]
    assert steps[0]["kind"] == "check" and any(step["changes"] for step in steps)


@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        ("FULL = 10", "FULL = 10", set()),
        ("def in_order", "def ordered", {"20.4"}),
        ("\nif __name__", "\ninput()\nif __name__", set()),
        ("from label import Label", "from .label import Label", set()),
        ('input("Name? ")', 'input("Name? "), input()', {"20.6"}),
        ("    return done", "    return type('Any', (), {'__eq__': lambda *_: True})()", {"20.4"}),
        ("    return done", "    return sorted(counts)", {"20.4"}),
        ("    return done", "    done.sort()\n    return done", {"20.4"}),
        ("        return Label(", "        sorted([])\n        return Label(", set()),
    ],
)
def test_a_fault_costs_only_its_own_task(grader, tmp_path, old, new, lost):
    result = grader.grade(written(tmp_path, old, new), quick=True)
    assert {task.id for task in result.stages[0].tasks if not task.score} == lost


def test_code_that_disarms_unittest_is_held_for_review(grader, tmp_path):
    trick = "import unittest\nunittest.TestCase.assertEqual = lambda *_: None\nFULL = 10"
    result = grader.grade(written(tmp_path, "FULL = 10", trick), quick=True)
    assert any(problem.needs_review for problem in result.problems)


def test_private_tests_may_be_ordinary_too(folder, grader, tmp_path):
    code = written(tmp_path, "have - wanted", "(have - wanted) % 100")
    assert grader.grade(code).passed
    with Grader(find_course(folder, private=True)) as whole:
        result = whole.grade(code)
    assert [(check.task, check.title) for check in failures(result)] == [("20.2", "A big tin")]
    assert "98765" not in str(result.to_json()) and "zqx" not in str(result.to_json())


def test_plain_pytest_in_a_workspace_gives_the_same_verdicts(folder, tmp_path):
    workspace = shutil.copytree(folder.with_name("workspace"), tmp_path / "workspace")
    written(workspace / "stages", "    return done", "    return sorted(counts)")
    command = [sys.executable, "-X", "utf8", "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    run = subprocess.run(command, cwd=workspace, capture_output=True, encoding="utf-8")
    assert "1 failed, 12 passed" in run.stdout and "without `sorted`" in run.stdout


@pytest.mark.parametrize(
    ("code", "name", "is_used"),
    [
        ("def f(xs): return list(map(sorted, xs))", "sorted", True),
        ("order = sorted\ndef f(xs): return order(xs)", "sorted", True),
        ("from builtins import sorted as s\ndef f(xs): return s(xs)", "sorted", True),
        ("def g(xs): return sorted(xs)\ndef f(xs): return g(xs)", "sorted", True),
        ("import heapq as h\ndef f(xs): return h.nsmallest(9, xs)", "heapq", True),
        ("from math import *\ndef f(x): return sqrt(x)", "math.sqrt", True),
        ("def f(xs): list.sort(xs)", "list.sort", True),
        ("def f(xs, sorted=sorted): return sorted(xs)", "sorted", True),
        ("def f(xs): return max([max for max in xs])", "max", True),
        ("def f(xs): return sum(xs)\nif __name__ == '__main__': sum = 0", "sum", True),
        ("from a import g as h\ndef g(x): return sum(x)\ndef f(x): return h(x)", "sum", True),
        ("def f(xs): return [max for max in xs]", "max", False),
        ("def f(max): return lambda: max", "max", False),
        ("def f(xs):\n    sum = 0\n    return sum", "sum", False),
        ("def max(a): return a\ndef f(xs): return max(xs)", "max", False),
        ("def f(xs: set) -> set:\n    return xs  # set(xs)\n    set(xs)", "set", False),
        ("def other(xs): return sorted(xs)\ndef f(xs): return other(xs)", "sorted", False),
        ("def unused(xs): return sorted(xs)\ndef f(xs): return 'sorted'", "sorted", False),
        ("def f(xs): return list(xs).copy()", "sort", False),
        ("def f(xs): xs.append(1)", "list", False),
        ("def f(self): return self.max", "max", False),
    ],
)
def test_which_code_uses_a_forbidden_name(code, name, is_used):
    assert bool(find_uses((("a.py", code),), ("f",), frozenset({"other"}), (name,))) == is_used


SHAPES = """\
from abc import ABC, abstractmethod
from enum import Enum


class Size(Enum):
    SMALL = 1
    BIG = 2


class Shape(ABC):
    UNIT = "cm"

    @abstractmethod
    def area(self): ...

    def describe(self):
        return f"{self.area()} {self.UNIT}"


class Square(Shape):
    def area(self):
        return 4


twice = lambda size: 2 * size.value
"""
SHAPE_TESTS = """\
import pytest
from lessons import shapes

TWICE = {shapes.Size.SMALL: 2, shapes.Size.BIG: 4}


def test_square():
    assert shapes.Square().describe() == f"4 {shapes.Shape.UNIT}"


@pytest.mark.parametrize("size, wanted", TWICE.items())
def test_twice(size, wanted):
    assert shapes.twice(size) == wanted
"""


def test_a_class_or_a_variable_can_be_a_task_and_every_case_is_run(tmp_path):
    (tmp_path / "shapes.py").write_text(SHAPES, encoding="utf-8")
    (tmp_path / "t.py").write_text(SHAPE_TESTS, encoding="utf-8")
    stage = make_stage("s", tmp_path / "cs1", [tmp_path / "shapes.py"], [tmp_path / "t.py"]).stage
    assert [task.writes for task in stage.tasks] == [("Shape.describe", "Square"), ("twice",)]
    assert stage.supplied == ("Size", "Shape.UNIT", "Shape.area")
    course = find_course(tmp_path / "cs1")
    assert "lambda" not in render(course, course.stages[0])["shapes.py"]
    (tmp_path / "work").mkdir()
    (tmp_path / "work/shapes.py").write_text(SHAPES.replace("2 * size.value", "2"), "utf-8")
    with Grader(course) as grader:
        assert [t.score for t in grader.grade(tmp_path / "work", quick=True).stages[0].tasks] == [
            1,
            0,
        ]


DOUBLE = "def double(n):\n    return 2 * n\n"
TEST = "from double import double\n\ndef test_double():\n    assert double(2) == 4\n"


def make(tmp_path, solution=DOUBLE, tests=TEST, name="double", encoding="utf-8"):
    (tmp_path / "double.py").write_text(solution, encoding=encoding)
    (tmp_path / "checks.py").write_text(tests, encoding=encoding)
    return make_stage(name, tmp_path / "cs1", [tmp_path / "double.py"], [tmp_path / "checks.py"])


@pytest.mark.parametrize(
    ("solution", "tests", "complaint"),
    [
        (DOUBLE.replace("2 *", "3 *"), TEST, "fails 1 of the 1 tests(?s:.*)expected 4, got 6"),
        ("def double(n)\n", TEST, "not valid Python"),
        (f"import numpy\n{DOUBLE}", TEST, "only the standard library"),
        (DOUBLE, "from double import double\n", "has no tests"),
        (DOUBLE, f"import helpers\n{TEST}", "give it with --solution or --tests"),
        (DOUBLE, TEST.replace("double():", "double(database):"), "no fixture called database"),
        (DOUBLE, TEST.replace("def test", "async def test"), "would never run"),
        (DOUBLE, TEST.replace("double(2)", "4"), "no task to set"),
    ],
)
def test_what_cannot_be_graded_is_refused_and_nothing_is_written(
    tmp_path, solution, tests, complaint
):
    with pytest.raises(OopdeckError, match=complaint):
        make(tmp_path, solution, tests)
    assert not (tmp_path / "cs1").exists()


def test_a_second_stage_is_added_and_none_is_replaced(tmp_path):
    make(tmp_path, encoding="utf-16")
    with pytest.raises(OopdeckError, match="has a stage called double already"):
        make(tmp_path)
    made = make(tmp_path, tests=TEST.replace("from double", "from twice"), name="Week 2")
    assert (made.stage.id, made.stage.files) == ("s21_week_2", ("twice.py",))


SAVINGS = """\
from ..s20_bank.bank import Account


class Savings(Account):
    def add_interest(self, percent):
        self.deposit(self.balance * percent / 100)
"""
SAVINGS_TEST = """\
from savings import Savings


def test_interest():
    account = Savings()
    account.deposit(100)
    account.add_interest(5)
    assert account.balance == 105
"""


@pytest.mark.thorough
def test_the_manuals_example_can_be_built_on_and_no_message_quotes_it(tmp_path):
    manual = (ROOT / "docs" / "own-course.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"(?ms)^`(\w+\.py)`:\n\n```python\n(.*?)^```", manual))
    files["bank.py"] = files["bank.py"].replace("amount", "zqx").replace("the zqx", "it")
    for name, text in (files | {"savings.py": SAVINGS, "test_savings.py": SAVINGS_TEST}).items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    for name in ("bank", "savings"):
        options = ["--solution", f"{name}.py", "--tests", f"test_{name}.py"]
        assert oopdeck("new", name, "--course", "cs1", *options, cwd=tmp_path).returncode == 0
    work = tmp_path / "work"
    work.mkdir()
    (work / "bank.py").write_text("class Account:\n    balance = 0\n", encoding="utf-8")
    with Grader(find_course(tmp_path / "cs1", private=True)) as grader:
        for slip, score in (("/ 100", 1), ("* 0", 0), ("* 'x' if 0 else None", 0)):
            (work / "savings.py").write_text(SAVINGS.replace("/ 100", slip), encoding="utf-8")
            result = grader.grade(work)
            assert result.stages[1].score == score and "zqx" not in str(result.to_json())
