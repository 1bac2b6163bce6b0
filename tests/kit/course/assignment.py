"""An instructor's solution and its ordinary tests, in each of the styles that people write."""

SOLUTION = '''\
"""A tin of biscuits."""

import random

from label import Label

FULL = 10
_SECRET_RECIPE = {"zqx_answer": 1}


class EmptyError(Exception):
    """Nothing is left."""


class Tin:
    """Holds <some> biscuits."""

    def __init__(self, count=FULL):
        # zqx_answer is kept here
        self._zqx_answer = count

    @property
    def count(self):
        """How many are left.

        >>> Tin(3).count
        3
        """
        return self._zqx_answer

    def take(self, wanted):
        """Take some out, and return how many are left."""
        if wanted > self._zqx_answer:
            raise EmptyError("not enough biscuits")
        self._zqx_answer = zqx_answer_helper(self._zqx_answer, wanted)
        return self._zqx_answer

    def __eq__(self, other): return self.count == other.count

    def label(self) -> Label:
        return Label(f"{self.count} left")


def zqx_answer_helper(have, wanted):
    return have - wanted


def in_order(counts):
    """The counts, smallest first."""
    left, done = list(counts), []
    while left:
        done.append(left.pop(left.index(min(left))))
    return done


def greet():
    print("Hello,", input("Name? "), random.randint(1, 6))


if __name__ == "__main__":
    print("zqx_answer")
'''
LABEL = """\
from dataclasses import dataclass


@dataclass
class Label:
    text: str

    def shout(self):
        return self.text.upper()
"""
PYTEST_STYLE = """\
import io

import pytest

import tin
from label import Label
from tin import FULL, EmptyError, Tin, in_order

SPARE = Tin(4)


@pytest.fixture
def small():
    made = Tin(3)
    yield made


def test_a_new_tin_is_full():
    assert FULL == Tin().count and Tin(0).count == 0


@pytest.mark.parametrize("wanted, left", [(1, 2), pytest.param(3, 0, id="all")])
def test_take(small, wanted, left):
    '''Taking leaves the rest

    The count goes down.'''
    assert small.take(wanted) == left


def test_too_many(shared):
    with pytest.raises(EmptyError, match="not enough"):
        shared.take(99)


class TestEquality:
    def setup_method(self):
        self.student = Tin(4)

    @pytest.mark.parametrize("other", [Tin(4), SPARE])
    def test_equal(self, other):
        assert self.student == other


@pytest.mark.parametrize("counts", [[3, 1, 2]])
def test_in_order(counts):
    assert in_order(counts) == pytest.approx([1, 2, 3])


def test_label():
    assert isinstance(Tin(2).label(), Label)
    assert "2 LEFT" in Tin(2).label().shout(), "Shout it."


def test_greet(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr("sys.stdin", io.StringIO("Ann"))
    monkeypatch.setattr("tin.random.randint", lambda low, high: 9)
    tin.greet()
    (tmp_path / "said").write_text(capsys.readouterr().out)
    assert (tmp_path / "said").read_text().endswith("Hello, Ann 9\\n")


@pytest.mark.skip
def test_skipped():
    assert False
"""
CONFTEST = """\
import pytest
from tin import Tin


@pytest.fixture(params=[0, 5])
def shared(request):
    return Tin(request.param)
"""
UNITTEST_STYLE = """\
import unittest
from unittest.mock import patch

from tin import *


class TinTest(unittest.TestCase):
    def setUp(self):
        self.tin = Tin(5)

    def testTakingTwice(self):
        self.tin.take(1)
        self.assertEqual(2, self.tin.take(2), "Two are left.")

    def test_nothing_is_taken(self):
        for wanted in (6, 7):
            with self.subTest(wanted):
                self.assertRaises(EmptyError, self.tin.take, wanted)

    @patch("builtins.print")
    @patch("builtins.input", return_value="Bo")
    def test_greet(self, typed, printed):
        greet()
        self.assertIn("Bo", printed.call_args.args)


if __name__ == "__main__":
    unittest.main()
"""


def write_assignment(folder):
    """Return the solution's files, and those of the tests."""
    files = {
        "tin.py": SOLUTION,
        "label.py": LABEL,
        "test_tin.py": PYTEST_STYLE,
        "tin_test.py": UNITTEST_STYLE,
        "conftest.py": CONFTEST,
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    paths = [folder / name for name in files]
    return paths[:2], paths[2:4]
