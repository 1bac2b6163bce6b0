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
    monkeypatch.setattr(limits, "SUBMISSION_SECONDS", 0)
    monkeypatch.setattr(limits, "HASTY_SECONDS", 0)
    return LocalGrader(COURSE)


@pytest.fixture
def slipped(code):
    edit(code, "card.py", "return hash(", "return 1 / 0 + hash(")
    return code


def test_work_that_passes_is_never_cut_short(with_no_time, code):
    assert grade(with_no_time, code, "1", "2").passed


def test_work_that_fails_is_cut_short_and_says_so_once(with_no_time, slipped):
    result = grade(with_no_time, slipped, "1", "2")
    assert result.is_cut_short
    assert [problem.where for problem in result.problems] == ["s1_deck"]
    first, *rest = failing(result)
    assert "ZeroDivisionError" in first.message
    assert {check.message for check in rest} == {NOT_MARKED.message}


def test_a_quick_stage_is_still_marked_in_full(with_no_time, slipped, monkeypatch):
    monkeypatch.setattr(limits, "HASTY_SECONDS", 10)
    result = grade(with_no_time, slipped, "1", "7")
    assert (result.is_cut_short, result.stages[1].passed) == (True, True)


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
    monkeypatch.setattr(limits, "LOST_PROCESS_SECONDS", limits.SUBMISSION_SECONDS / 2)
    in_shuffle(code, "import os; os.abort()")
    result = grade(grader, code, "2")
    assert result.is_cut_short
    assert (failing(result)[0].status, failing(result)[-1].message) == (
        "crashed",
        NOT_MARKED.message,
    )


def test_with_no_time_to_search_only_a_second_lost_task_is_in_doubt(slipped, monkeypatch):
    monkeypatch.setattr(limits, "SEARCHING_SECONDS", 0)
    grader = LocalGrader(COURSE)
    assert not grade(grader, slipped, "1").is_cut_short
    edit(slipped, "card_game.py", "def get_deck(", "def got_deck(")
    assert grade(grader, slipped, "1").is_cut_short
