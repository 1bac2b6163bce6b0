"""The lines that a page shows beside a failure."""

import pytest

from oopdeck.reports.excerpts import excerpts
from oopdeck.result import CheckResult

FILLER = "        step = 1\n" * 100
CODE = {
    "a.py": f"class A:\n    @property\n    def long(self):\n{FILLER}# margin\n        return 0\n\n"
    "    def short(self):\n        return 1\n\nTOP = 1\n",
    "b.py": "def helper():\n    return 1 / 0\n",
}


def shown(where, *callers):
    stack = tuple({"where": each, "code": ""} for each in callers)
    listings = excerpts(CODE, CheckResult("test", "1.1", "", "failed", where=where, stack=stack))
    return [(each.path, [line.strip() for line in each.lines]) for each in listings]


def test_a_function_that_is_blamed_as_a_whole_is_shown_to_its_end():
    ((_, lines),) = shown("a.py:3")
    assert (lines[0], lines[-1]) == ("@property", "return 0")


@pytest.mark.parametrize("number", [1, 2, 50, 104, 105, 106, 108, 110])
def test_the_named_line_is_always_there(number):
    (listing,) = excerpts(CODE, CheckResult("test", "1.1", "", "failed", where=f"a.py:{number}"))
    assert listing.lines[number - listing.first] == CODE["a.py"].split("\n")[number - 1]
    assert listing.marked == {number}


def test_the_students_other_lines_in_a_traceback_are_shown_but_never_for_the_references():
    short = ("a.py", ["def short(self):", "return 1"])
    assert shown("a.py:108", "b.py:2") == [short, ("b.py", ["def helper():", "return 1 / 0"])]
    assert shown("a.py:108", "the reference's b.py:2") == [short]
    assert shown("the reference's b.py:2") == []
