"""Suites are plain pytest suites, and pytest is imported only for one that needs it."""

import shutil
import subprocess
import sys

import pytest

from oopdeck.authoring.verify import prove
from oopdeck.course import load_course
from oopdeck.engine.local import LocalGrader
from oopdeck.grader import Grader

from ..support import ROOT, copy_reference, edit
from .reading import failing, place_of

NEEDING_PYTEST = '''

import pytest


@pytest.fixture
def ace():
    yield "ace"


@check("6.1")
def test_it_is_quiet(capsys, tmp_path, ace):
    """parse_card prints nothing"""
    student.parse_card(ace)
    assert capsys.readouterr().out == ""


@check("6.2")
@pytest.mark.parametrize("card", ["ten", "king"])
def test_with_an_ace(card, ace):
    """An ace and a ten are a blackjack"""
    assert student.is_blackjack(card, ace) == student.is_blackjack(ace, card)
'''


def course_with(folder, path, addition):
    for part in ("grading/rubrics", "notebooks", "solutions", "stages", "tests/graded"):
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__"))
    for rubric in (folder / "grading/rubrics").glob("*.toml"):
        if rubric.stem != "s6_blackjack":
            rubric.unlink()
    with (folder / "tests/graded" / path).open("a", encoding="utf-8") as file:
        file.write(addition)
    return load_course(folder)


@pytest.mark.parametrize("kind", [Grader, LocalGrader])
def test_fixtures_marks_and_bare_asserts_work(kind, tmp_path):
    course = course_with(tmp_path / "clone", "test_s6_blackjack.py", NEEDING_PYTEST)
    code = copy_reference(tmp_path / "stages")
    with kind(course) as grader:
        grader.is_strict = True
        checks = grader.grade(code).stages[0].checks
        assert "test_with_an_ace[king]" in [check.id for check in checks]
        assert {check.status for check in checks} == {"passed"}

        edit(
            code,
            "strategy.py",
            "",
            "real = parse_card\ndef parse_card(card):\n    print(card)\n    return real(card)",
        )
        (check,) = failing(grader.grade(code, quick=True))
    assert check.id == "test_it_is_quiet"
    assert "expected  ''\ngot       'ace\\n'" in check.message
    assert check.where.startswith(place_of(code, "strategy.py", "real =").partition(":")[0])


def test_the_courses_own_checks_are_graded_without_pytest():
    script = """
import sys
from oopdeck.course import load_course
from oopdeck.engine.local import LocalGrader
course = load_course()
print(LocalGrader(course).grade(course.solutions, course.required).score)
print([name for name in ("pytest", "subprocess", "oopdeck.runner") if name in sys.modules])
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")
    assert run.stdout.split() == ["100", "[]"]


@pytest.mark.parametrize("body", ["student.parse_card('ace') / 0", "failure.got == misspelt"])
def test_an_exception_inside_a_diagnosis_fails_verify(tmp_path, body):
    broken = (
        f'\n\n@diagnosis("6.1")\ndef broken_probe(failure):\n    """Text."""\n    return {body}\n'
    )
    course = course_with(tmp_path, "diagnoses/s6_blackjack.py", broken)
    (proof,) = prove(course, course.stages)
    assert not proof.holds
    assert "broken-probe raises" in proof.findings["diagnoses"].faults[0]
