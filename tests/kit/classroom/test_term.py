"""Named assignments, and the table that joins them."""

import json
import re
import shutil

import pytest

from oopdeck.classroom.batch import grade_class
from oopdeck.classroom.marks import choose_marks
from oopdeck.classroom.term.joining import join_weeks
from oopdeck.classroom.term.saving import save_term
from oopdeck.classroom.term.weeks import read_weeks
from oopdeck.errors import OopdeckError
from oopdeck.reports.term_table import term_rows
from oopdeck.workspace.packing import pack

from ..support import COURSE, ROOT, oopdeck
from .downloads import FILE, RIGHT, STAGE, WRONG, read_csv, submitted, write_tree

ASSIGNMENTS = "".join(f"[assignments.{n}]\nstages = [{STAGE.number}]\n" for n in ("one", "two"))
NEITHER = "one: nothing handed in. two: not graded."


@pytest.fixture
def weeks(week, tmp_path):
    def weeks(*downloads, rosters=(None, None)):
        for name, files, roster in zip(("one", "two"), downloads, rosters, strict=True):
            week.grade(files, roster, marks=ASSIGNMENTS, assignment=name)
            shutil.copytree(week.out, tmp_path / name)
        return [tmp_path / "one", tmp_path / "two"]

    return weeks


def table(folders):
    header, *rows = term_rows(join_weeks(read_weeks(folders)))
    return [dict(zip(header, row, strict=True)) for row in rows]


def moodle(**texts):
    return {f"{n}_assignsubmission_file/submission.zip": submitted(t) for n, t in texts.items()}


def test_canvas_students_are_joined_by_id_and_a_blank_is_no_zero(weeks, tmp_path):
    folders = weeks(
        {"=ada_11_900_submission.zip": submitted(WRONG), "bao_12_901_submission.zip": submitted()},
        {"new_LATE_11_902_submission.zip": submitted(WRONG), "bao_13_903_submission.zip": b"?"},
    )
    done = oopdeck("gradebook", *folders, "--out", tmp_path / "term.csv")
    assert done.returncode == 0, done.stderr
    assert [list(row.values()) for row in read_csv(tmp_path / "term.csv")] == [
        ["'=ada", "11", "7", "7", "14", "20", "0", "3", "4", "task 6.4", "two: late."],
        ["bao", "12", "10", "", "10", "20", "1", "4", "4", "", "two: nothing handed in."],
        ["bao", "13", "", "", "0", "20", "0", "0", "4", "task 6.1", NEITHER],
    ]
    term = join_weeks(read_weeks(folders))
    save_term(join_weeks(read_weeks(folders[:1])), file := tmp_path / "term.csv", folders[:1])
    save_term(term, file, folders)
    assert not list(tmp_path.glob("*.edited-*"))
    written = file.read_bytes()
    file.write_bytes(edited := written.replace(b",10,,10,", b",10,9,19,"))
    assert "term.edited-1.csv" in save_term(term, file, folders)[-1]
    assert (tmp_path / "term.edited-1.csv").read_bytes() == edited != written == file.read_bytes()
    with pytest.raises(OopdeckError, match="new name"):
        save_term(term, folders[0] / "grades.csv", folders)


def test_moodles_numbers_change_each_week_so_they_join_nobody(weeks):
    first = moodle(**{"Ada S_1": RIGHT, "Bao M_2": WRONG, "Dev P_3": RIGHT, "Dev P_4": WRONG})
    rows = table(weeks(first, moodle(**{"Bao M_1": WRONG, "Ada S_2": RIGHT, "Dev P_9": RIGHT})))
    assert [(row["one"], row["two"]) for row in rows[:2]] == [("10", "10"), ("7", "7")]
    assert len(rows) == 5 and all("same student" in row["note"] for row in rows[2:])


def test_namesakes_are_told_apart_by_the_worksheet(weeks):
    worksheet = (
        "Identifier,Full name,Email address,Grade\nParticipant {},D P,a@x,\nParticipant {},D P,b@x,"
    )
    downloads = (
        moodle(**{"D P_1": RIGHT, "D P_2": WRONG}),
        moodle(**{"D P_2": RIGHT, "D P_1": WRONG}),
    )
    rows = table(weeks(*downloads, rosters=(worksheet.format(1, 2), worksheet.format(2, 1))))
    assert [(row["id"], row["total"]) for row in rows] == [("a@x", "20"), ("b@x", "14")]


def test_a_folder_that_cannot_be_trusted_is_refused(weeks, tmp_path):
    one, two = weeks(*[{"ada.zip": submitted(), "bao.zip": submitted()}] * 2)
    (one / "grades.csv").write_bytes(b"mine")
    assert "has been edited" in read_weeks([one])[0].remarks[-1]
    (two / ".oopdeck/run.json").write_bytes(
        json.dumps({"format": 1, "is_finished": False}).encode()
    )
    (one / "results/ada.json").write_bytes(b"[]")
    cases = {"twice": [two, two], "not finished": [two], "damaged": [one], "not a": [tmp_path]}
    for words, folders in cases.items():
        with pytest.raises(OopdeckError, match=words):
            read_weeks(folders)


def test_a_finished_week_reads_full_marks_to_the_student(solved_workspace):
    write_tree(solved_workspace, {"marks.toml": "[assignments.week1]\nstages = [1, 2]"})
    shutil.rmtree(solved_workspace / "stages/s3_snap")
    run = oopdeck("submit", "--assignment", "week1", "--marks", "marks.toml", cwd=solved_workspace)
    assert "This zip scores 28/28 for week1." in run.stdout and "/100" not in run.stdout


def test_grade_says_when_the_zip_was_made_for_something_else(week, workspace, monkeypatch):
    write_tree(workspace / "stages", {FILE: RIGHT})
    files = {"ada.zip": pack(COURSE, workspace, "one")}
    monkeypatch.setattr("oopdeck.workspace.packing.stamp_of", lambda _: {"name": "X", "stages": {}})
    rows = week.grade(files | {"bao.zip": pack(COURSE, workspace)}, None, None, ASSIGNMENTS, "two")
    assert rows["ada"].note == "It was packed for one, and is graded for two."
    assert 'made with the course "X"' in rows["bao"].note and rows["bao"].standing == "graded"


def test_the_manuals_marks_file_is_valid(tmp_path):
    manual = (ROOT / "docs/instructors.md").read_text(encoding="utf-8")
    write_tree(tmp_path, {"marks.toml": re.search(r"(?s)```toml\n(.*?)```", manual)[1]})
    marks = choose_marks(COURSE, (), tmp_path / "marks.toml", "week2")
    assert (marks.stage_ids, marks.late.is_per_day) == (["s3_snap", "s4_two_player"], True)


def test_decisions_that_the_table_lacks_are_named(week):
    files = {"ada_11_900_submission.zip": submitted(), "bao_12_901_submission.zip": submitted()}
    roster = "Student,ID,Section,oopdeck\nPoints Possible,,,10\nAda,11,A,6\nBao,12,A,EX\n"
    week.grade(files, roster, "student,add\n11,1")
    week.grade(files, roster, keep_existing=True)
    remarks = " ".join(join_weeks(read_weeks([week.out])).remarks)
    assert "no --adjust" in remarks and "another grade for Ada (6); Bao (EX)" in remarks
    grade_class(COURSE, choose_marks(COURSE, [STAGE.id]), week.folder / "class.zip", week.out, 1)
    assert "no --marks" in " ".join(join_weeks(read_weeks([week.out])).remarks)


CANVAS = "Student,ID,Section\nAda Sample,11,A\nBao Mock,12,A\nDev Pretend,13,A\n"
NEVER = "one: nothing handed in. two: nothing handed in."


@pytest.mark.parametrize("rosters", [(CANVAS, CANVAS), (CANVAS, None), (None, CANVAS)])
def test_everybody_on_any_weeks_roster_has_one_row(weeks, rosters):
    downloads = ({f"{name}_900_a.zip": submitted()} for name in ("sampleada_11", "mockbao_12"))
    rows = table(weeks(*downloads, rosters=rosters))
    assert [(row["student"], row["one"], row["two"]) for row in rows] == [
        ("Ada Sample", "10", ""),
        ("Bao Mock", "", "10"),
        ("Dev Pretend", "", ""),
    ]
    assert (rows[2]["id"], rows[2]["total"], rows[2]["note"]) == ("13", "0", NEVER)


def test_absent_namesakes_keep_a_row_each_under_moodles_changing_numbers(weeks):
    worksheet = "Identifier,Full name,Email address,Grade\nParticipant 1,Ada S,a@x,\n"
    worksheet += "Participant {},D P,b@x,\nParticipant {},D P,c@x,"
    rosters = worksheet.format(2, 3), worksheet.format(3, 2)
    rows = table(weeks(*[moodle(**{"Ada S_1": RIGHT})] * 2, rosters=rosters))
    assert [(row["id"], row["note"]) for row in rows] == [
        ("a@x", ""),
        ("b@x", NEVER),
        ("c@x", NEVER),
    ]
