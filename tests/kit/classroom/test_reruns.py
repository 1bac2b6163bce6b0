"""Grading again: decisions stay with their work, and only what changed goes back."""

import shutil
from concurrent.futures import Future
from dataclasses import replace

import pytest

from oopdeck.classroom.batch import grade_class, works_to_run
from oopdeck.classroom.decisions.adjustments import read_adjustments
from oopdeck.classroom.marks import choose_marks
from oopdeck.classroom.output.options import Options, with_remembered
from oopdeck.errors import OopdeckError
from oopdeck.result import Problem

from ..support import COURSE, oopdeck
from .downloads import (
    DOCKED,
    FILE,
    FULL,
    RIGHT,
    STAGE,
    WRONG,
    grades,
    submitted,
    write_tree,
    zipped,
)

ROSTER = "Student,ID,Section,oopdeck\nPoints Possible,,,10\n" + "".join(
    f'"{name}",{n},A,\n' for n, name in enumerate(["Sample, Ada", "Mock, Bao", "Pretend, Dev"], 11)
)
BAO = {"mockbao_12_901_submission.zip": submitted(WRONG)}
PDF, FIRST = {"sampleada_11_900_essay.pdf": "%PDF"}, {"sampleada_11_900_a.zip": submitted(WRONG)}
SECOND = {"sampleada_11_950_a.zip": submitted()}


@pytest.mark.parametrize(
    ("before", "column", "cell"),
    [
        (PDF, "total", "0"),
        ({}, "total", "0"),
        (FIRST, "add", "3"),
        (FIRST, "accept", "yes"),
        (FIRST, "days_late", "2"),
        (FIRST, "comment", "Look at small_hand again."),
    ],
)
def test_a_decision_holds_the_student_once_the_work_changes(week, before, column, cell):
    adjust = f"student,{column},work\n11,{cell},"
    assert week.grade(BAO | before, ROSTER, adjust)["11"].standing == "graded"
    for _ in range(2):
        row = week.regrade(BAO | SECOND, ROSTER, adjust)["11"]
        assert (row.standing, row.total, row.comment) == ("review", FULL, "")
        assert "adjust.csv:2" in row.note and row.work in row.note
        assert "11" not in week.imported("ID", "oopdeck") and list(week.returned()) == list(BAO)
    assert week.regrade(BAO | SECOND, ROSTER, adjust + row.work)["11"].standing == "graded"


def test_only_a_new_decision_releases_them(week):
    week.grade(BAO | PDF, ROSTER)
    # It was written while reading the first report, and meets the new download.
    assert week.regrade(BAO | SECOND, ROSTER, "student,total\n11,0")["11"].standing == "review"
    moved = "student,total,accept,comment\n12,,,\n11,0,,Reworded.\n11,,yes,"
    assert week.regrade(BAO | SECOND, ROSTER, moved)["11"].standing == "review"
    row = week.regrade(BAO | SECOND, ROSTER, "student,total\n11,9")["11"]
    assert (row.standing, row.total) == ("graded", 9)


def test_an_extension_outlasts_the_work_and_a_new_zip_of_the_same_files_is_the_same_work(week):
    adjust = "student,late,comment,add\n11,excused,Get well soon.,\n12,,,1\n13,,,-1"
    week.grade(BAO | FIRST, ROSTER, adjust)
    again = {"mockbao_12_960_submission-1.zip": zipped({f"stages/{FILE}": WRONG}, compression=0)}
    rows = week.regrade(again | SECOND | {"dev_13_961_a.zip": submitted()}, ROSTER, adjust)
    assert [rows[n].total for n in ("11", "12", "13")] == [FULL, DOCKED + 1, FULL - 1]
    assert {row.standing for row in rows.values()} == {"graded"}


def test_a_partner_is_held_with_the_author_and_when_they_hand_in_their_own(week):
    adjust = "student,same_as,add\n13,11,\n11,,1"
    week.grade(BAO | FIRST, ROSTER, adjust)
    assert week.regrade(BAO | SECOND, ROSTER, adjust)["13"].standing == "review"
    rows = week.regrade(BAO | FIRST | {"dev_13_961_a.zip": submitted()}, ROSTER, adjust)
    assert rows["11"].standing == "graded" and "Their own work is newer" in rows["13"].note


def test_the_folder_of_an_earlier_release_still_knows_what_was_decided_on(week):
    adjust = "student,add\n11,3\n12,1"
    week.grade(BAO | FIRST, ROSTER, adjust)
    (week.out / ".oopdeck/history.json").unlink()
    unseen = {"sampleada_11_950_a.zip": submitted(f"{RIGHT}# Never graded before.")}
    rows = week.regrade(BAO | unseen, ROSTER, adjust)
    assert (rows["11"].standing, rows["12"].standing) == ("review", "graded")


def test_a_rerun_zips_only_the_pages_that_changed_and_loses_none_of_them(week):
    week.grade(BAO | FIRST, ROSTER)
    week.regrade(BAO | SECOND, ROSTER)
    assert week.returned("feedback-changed.zip").items() < week.returned().items()
    assert list(week.returned("feedback-changed.zip")) == list(SECOND)
    week.regrade(BAO | SECOND, ROSTER, "student,add\n12,1")
    assert list(week.returned("feedback-changed.zip")) == list(BAO)
    week.regrade(BAO | SECOND, ROSTER, "student,add,staff_note\n12,1,Seen.")
    assert not (week.out / "feedback-changed.zip").exists()
    earlier = sorted(week.out.glob("feedback-changed-earlier/*"))
    assert [list(week.returned(file)) for file in earlier] == [list(SECOND), list(BAO)]


def test_a_worksheet_from_before_the_resubmission_gives_no_time(week):
    worksheet = "Identifier,Full name,Grade,Last modified (submission)\nParticipant 1,A B,,{}"
    marks = "[late]\npercent_per_day = 10\ndue = 2026-10-05"
    old, new = ({"A B_1_assignsubmission_file/a.zip": submitted(text)} for text in (WRONG, RIGHT))
    week.grade(old, worksheet.format("2026-10-05 10:00"), marks=marks)
    for _ in range(2):
        row = week.regrade(new, worksheet.format("2026-10-05 10:00"), marks=marks)["1"]
        assert "Export the roster again" in row.doubts[0]
    row = week.regrade(new, worksheet.format("2026-10-07 10:00"), marks=marks)["1"]
    assert (row.standing, row.total) == ("graded", 8)


@pytest.mark.thorough
def test_the_folder_remembers_its_options_wherever_it_is_moved(tmp_path):
    files = {
        "class.zip": zipped(BAO),
        "marks.toml": f"[assignments.week1]\nstages = [{STAGE.number}]",
        "roster.csv": 'Student,ID,Section,Quiz (1),Week 1 (2)\n"Mock, Bao",12,A,,',
        "a.csv": "student,add\n12,1",
    }
    term = write_tree(tmp_path / "term", files)
    options = "--marks marks.toml --assignment week1 --roster roster.csv --adjust a.csv --unhurried"
    assert oopdeck(*f"grade class.zip --out out {options}".split(), cwd=term).returncode == 0
    shutil.move(term, term := tmp_path / "moved")
    done = oopdeck("grade", "class.zip", "--out", "out", cwd=term)
    assert f"Using, as before: {options}." in done.stdout and 'under "Week 1 (2)"' in done.stdout
    assert grades(term / "out")["mockbao"]["total"] == str(DOCKED + 1)
    another, _ = with_remembered(Options(assignment="week2"), term / "out")
    assert another.roster and not another.adjust
    (term / "a.csv").unlink()
    with pytest.raises(OopdeckError, match="--adjust .*a.csv, which is not there"):
        with_remembered(Options(), term / "out")


def test_another_runner_gets_every_work_and_what_needs_review_is_held(tmp_path, grader):
    class Ready:
        name, size = "ready", 1

        def submit(self, work):
            (future := Future()).set_result(results[work.digest])
            return future

    marks = choose_marks(COURSE, [STAGE.id])
    source = write_tree(tmp_path / "class", {"ada.zip": submitted(f"import sys\n{RIGHT}")})
    (work,) = works_to_run(COURSE, marks, source, tmp_path / "out")
    with work.on_disk() as folder:
        result = grader.grade(folder, marks.stages)
    problem = Problem(f"{FILE}:1", "It reaches into `days_late`.", needs_review=True)
    results = {work.digest: replace(result, problems=(problem,))}
    (row,) = grade_class(COURSE, marks, source, tmp_path / "out", runner=Ready()).rows
    assert (row.standing, row.total) == ("review", FULL)
    assert row.doubts == (f"{FILE}:1: It reaches into `days_late`. The line is: import sys",)
    # What settles a flag does not depend on its words, which may be a student's.
    assert '"kind":"other"' in (tmp_path / "out/report.html").read_text(encoding="utf-8")


def test_two_markers_files_are_joined_and_a_conflict_is_named(week):
    week.grade(BAO | FIRST, ROSTER)

    def grade(first, second):
        header = "student,add,total,Style /3,comment,line\n"
        write_tree(week.folder, {"a.csv": header + first, "b.csv": header + second})
        files = [week.folder / "a.csv", week.folder / "b.csv"]
        both = read_adjustments(files, FULL, criteria={"style": 3})
        marks = choose_marks(COURSE, [STAGE.id])
        return grade_class(COURSE, marks, week.folder / "class.zip", week.out, adjustments=both)

    bao, ada = grade("11,1,,,Good.,\n11,-2,,,,", "sampleada (11),1,,,Good.,\n12,,4,,,").rows
    assert (ada.total, ada.comment, bao.total) == (DOCKED - 1, "Good.", 4)
    for column, rows in {"add": "11,{},,,,", "total": "11,,{},,,", "style": "11,,,{}/3,,"}.items():
        with pytest.raises(OopdeckError, match=rf'b.csv:2: sampleada has `{column}` "2.*a.csv:2'):
            grade(rows.format(1), rows.format(2))
    with pytest.raises(OopdeckError, match=r"(?s)from 0 to 3.*such as card.py:12"):
        grade("11,,,4,,", "11,,,,Why?,12")
