import textwrap

import pytest

from oopdeck.advising import advice_on
from oopdeck.submission import read_submission

from ..support import COURSE, student_file

STAGE = COURSE.stage("s11_design")
TANGLED = (COURSE.solutions / "given" / "tangled_race.py").read_text(encoding="utf-8")


def remarks(code):
    return [
        each.message for each in advice_on(COURSE, STAGE, read_submission(COURSE, code).sources)
    ]


def test_a_sound_design_gets_its_diagram_and_no_complaint(code, grader):
    (advice,) = grader.grade(code, [STAGE]).stages[0].advice
    assert "└── Frog" in advice.message
    assert "Race uses Lane" in " ".join(advice.message.split())
    assert "found no global state" in advice.message


def test_files_that_are_not_begun_are_not_reviewed(workspace):
    assert remarks(workspace / "stages") == []


def test_the_tangle_is_named_once_it_is_touched(code):
    student_file(code, "race.py").write_text(TANGLED + "LAPS = 1\n", encoding="utf-8")
    found = "\n".join(remarks(code))
    assert "asleep, carrot, fed, kinds, n, spring and squares" in found
    assert "say, turn and race each choose between 1, 2 and 3" in found
    assert "race has 52 statements" in found
    assert "uses no class. A class would keep values such as" in found
    assert "found no global state" not in found


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("HANDS = {}\nclass A:\n    def deal(self):\n        HANDS[1] = []", "change: HANDS"),
        ("class A:\n    def go(self, a, b, c, d, e, f): ...", "A.go takes 6 parameters"),
        (
            "class A:\n    def __init__(self):\n        self."
            + " = self.".join("abcdefghij")
            + " = 0",
            "A has 10 attributes",
        ),
        (
            "".join(f"class {n}:\n    def go(self):\n        a(); b(); c()\n" for n in "AB"),
            "B.go is the same as A.go",
        ),
    ],
)
def test_each_sign_of_trouble(code, source, words):
    student_file(code, "race.py").write_text(source, encoding="utf-8")
    _, remark = remarks(code)
    assert words in remark


def test_a_local_name_is_not_global_state(code):
    source = """
        names = ["hare"]
        class A:
            def go(self, names):
                names.append(1)
    """
    student_file(code, "race.py").write_text(textwrap.dedent(source), encoding="utf-8")
    assert len(remarks(code)) == 1


def test_one_long_function_is_told_what_a_class_would_give(code):
    source = """
        def race():
            square, asleep = 0, False
            def turn():
                nonlocal square, asleep
                square += 1
    """
    student_file(code, "race.py").write_text(textwrap.dedent(source), encoding="utf-8")
    assert "uses no class. A class would keep values such as square and asleep" in remarks(code)[-1]
