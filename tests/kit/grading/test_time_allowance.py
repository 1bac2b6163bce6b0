"""Slow work is cut short only once it has failed a check, and then says so."""

import pytest

from oopdeck import limits
from oopdeck.classroom.intake.work import Work
from oopdeck.classroom.marks import choose_marks
from oopdeck.classroom.running.cache import Cache
from oopdeck.engine.local import LocalGrader
from oopdeck.engine.running import NOT_MARKED
from oopdeck.reports.class_rows import Student, graded_row

from ..support import COURSE, edit
from .reading import failing, failing_tasks, grade, in_shuffle


@pytest.fixture
def with_no_time(monkeypatch):
    monkeypatch.setattr(limits, "STAGE_SECONDS", 0)
    return LocalGrader(COURSE)


@pytest.fixture
def slipped(code):
    edit(code, "card.py", "return hash(", "return 1 / 0 + hash(")
    return code


def test_work_that_passes_is_never_cut_short(with_no_time, code):
    assert grade(with_no_time, code, "1", "2").passed


def test_work_that_fails_is_cut_short_and_says_so(with_no_time, slipped):
    result = grade(with_no_time, slipped, "1", "2")
    assert result.is_cut_short
    assert [problem.where for problem in result.problems] == ["s1_deck"]
    first, *rest = failing(result)
    assert "ZeroDivisionError" in first.message
    assert {check.message for check in rest} == {NOT_MARKED.message}


def test_every_other_stage_still_has_its_own_time(with_no_time, slipped):
    result = grade(with_no_time, slipped, "1", "2", "7")
    assert [stage.passed for stage in result.stages] == [False, True, True]


def test_it_can_be_given_all_the_time_it_takes(with_no_time, slipped, monkeypatch):
    monkeypatch.setenv("OOPDECK_UNHURRIED", "1")
    result = grade(LocalGrader(COURSE), slipped, "1", "2")
    assert (result.is_cut_short, failing_tasks(result)) == (False, ["1.4"])


def test_in_a_class_it_waits_for_review_and_is_not_cached(with_no_time, slipped, tmp_path):
    result = grade(with_no_time, slipped, "1")
    assert graded_row(Student("Ada", "1"), "ada", result, [], []).standing == "review"
    cache, work = Cache(tmp_path, COURSE, choose_marks(COURSE)), Work({}, ())
    cache.put(work, result)
    assert cache.get(work) is None


def test_each_process_that_it_ends_counts_against_it(grader, code, monkeypatch):
    monkeypatch.setattr(limits, "LOST_PROCESS_SECONDS", limits.STAGE_SECONDS / 2)
    in_shuffle(code, "import os; os.abort()")
    result = grade(grader, code, "2")
    assert result.is_cut_short
    assert (failing(result)[0].status, failing(result)[-1].message) == (
        "crashed",
        NOT_MARKED.message,
    )


def test_the_tutors_time_has_no_bearing_on_a_mark(slipped, monkeypatch):
    monkeypatch.setattr(limits, "SEARCHING_SECONDS", 0)
    edit(slipped, "card_game.py", "def get_deck(", "def got_deck(")
    result = grade(LocalGrader(COURSE), slipped, "1")
    assert not result.needs_review and "1.4" in failing_tasks(result)


def test_no_task_is_lost_to_a_limit_that_was_shortened(grader, code):
    """The helper never ends for one task, and is only slow for the next."""
    edit(
        code, "dealing.py", "", "def wait(passes):\n    while passes:\n        passes -= passes > 0"
    )
    edit(code, "dealing.py", "        return self._deck_of_cards.pop(0)", "        wait(-1)")
    in_shuffle(code, f"wait({limits.REPEAT_STEPS * 2})")
    result = grader.grade(code, [COURSE.stage("2")], quick=True)
    assert (failing_tasks(result), result.needs_review) == (["2.1"], False)
