"""Criteria, from the marks file to the import file, the feedback and the term's table."""

from dataclasses import replace

import pytest

from oopdeck.classroom.marks import choose_marks
from oopdeck.classroom.term.joining import join_weeks
from oopdeck.classroom.term.saving import save_term
from oopdeck.classroom.term.weeks import read_weeks
from oopdeck.reports.class_rows import Student, graded_row
from oopdeck.reports.pages import without_commands
from oopdeck.result import CheckResult, Result, StageResult, TaskResult

from ..support import COURSE
from .downloads import DOCKED, FILE, FULL, STAGE, WRONG, grades, read_csv
from .test_decisions import CLASS, ROSTER

MARKS = """
[late]
percent = 10
[[criteria]]
name = "Design"
points = 6
[[criteria]]
name = "Style"
points = 4
"""
LINE = WRONG[: WRONG.index("hand_score >= 18")].count("\n") + 1
ADJUST = f"""\
student,Design,Style,total,accept,same_as,comment,line
11,6,0,,,,,
12,4.5,3,,,,Why 18?,{FILE}:{LINE}
13,5,,,yes,,,
14,,,12,,,,
16,,1,,,12,,
"""


@pytest.fixture
def rows(week):
    return week.grade(CLASS, ROSTER, ADJUST, MARKS)


def test_marks_are_added_then_late_work_loses_its_share_then_it_is_scaled(week, rows):
    assert (FULL, DOCKED) == (10, 7)
    assert [rows[key].total for key in ("11", "12", "14", "16")] == [16, 13.05, 12, 11.25]
    scaled = {"": "10", "11": "8", "12": "6.53", "14": "6", "16": "5.63"}
    assert week.imported("ID", "Games (8)") == scaled
    page = week.page(rows["12"])
    for words in ("Design, out of 6: +4.5", "10% of 14.5 comes off: -1.45", "grade: 13.05/20"):
        assert words in page
    ada = grades(week.out)["sampleada"]
    assert (ada["Design"], ada["Style"], ada["total"], ada["max"]) == ("6", "0", "16", "20")


def test_a_criterion_that_is_not_marked_is_never_a_zero(week, rows, tmp_path):
    assert (rows["13"].standing, rows["13"].total) == ("unmarked", None)
    assert rows["15"].standing == "review"
    notes = {row["id"]: row["note"] for row in read_csv(week.out / "grades.csv")}
    assert "Not marked yet: Style." in notes["13"]
    assert not any("_13_" in name for name in week.returned())
    assert "Not marked yet" in week.page(rows["13"]) and "/20" not in week.page(rows["13"])
    save_term(join_weeks(read_weeks([week.out])), tmp_path / "term.csv", [week.out])
    term = {row["id"]: row for row in read_csv(tmp_path / "term.csv")}
    assert (term["12"]["out"], term["12"]["max"], term["13"]["out"]) == ("13.05", "20", "")
    assert "waits for your marks" in term["13"]["note"]


def test_a_comment_is_at_its_line_and_on_nobody_elses_page(week, rows):
    before, _, after = week.page(rows["12"]).partition("    <--")
    assert "hand_score >= 18" in before.split("\n")[-1] and after.split()[:2] == ["Why", "18?"]
    assert "Why 18?" not in week.page(rows["16"])


def test_a_feedback_page_needs_no_terminal(week, rows):
    assert not any("oopdeck " in week.page(row) for row in rows.values())
    missing = "The file card.py is missing. `oopdeck update` brings it back. Ask for help."
    assert without_commands(missing) == "The file card.py is missing. Ask for help."


def test_shares_of_tasks_are_rounded_only_once_they_are_added_up():
    tasks = [replace(task, points=1) for task in STAGE.tasks[:3]]
    stage = replace(STAGE, tasks=tuple(tasks))
    marks = replace(choose_marks(COURSE), stages=(stage,), credit="checks")
    checks = [
        CheckResult(id=f"{task.id}-{n}", task=task.id, title="", status=status)
        for task in tasks
        for n, status in enumerate(("passed", "failed", "failed"))
    ]
    failed = tuple(TaskResult(task.id, "", 0, 1, "failed") for task in tasks)
    result = Result("", (StageResult(stage.id, "", failed, tuple(checks)),))
    row = graded_row(Student("", ""), "", result, (), (), marks.earned(result))
    assert (row.raw, row.scores) == (1, (1,))
