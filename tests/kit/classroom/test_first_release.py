"""What oopdeck's first release wrote still opens.

first_release.zip holds a class, a marks file and the output folder that it made of them. Ada's
submission is the zip that its `submit` made.
"""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from oopdeck.classroom.batch import grade_class
from oopdeck.classroom.marks import choose_marks
from oopdeck.classroom.term.joining import join_weeks
from oopdeck.classroom.term.weeks import read_weeks
from oopdeck.reports.term_table import term_rows
from oopdeck.workspace.submit import submit

from ..support import COURSE
from .downloads import STAGE


@pytest.fixture
def folder(tmp_path):
    with zipfile.ZipFile(Path(__file__).with_name("first_release.zip")) as archive:
        archive.extractall(tmp_path / "week")
    return tmp_path / "week"


def grade(folder, out):
    marks = choose_marks(COURSE, (), folder / "marks.toml")
    return grade_class(COURSE, marks, folder / "class", folder / out, jobs=1)


def kinds(data):
    """Each key's path, with the type of its value."""
    if isinstance(data, dict):
        return {(key, *inner) for key, value in data.items() for inner in kinds(value)}
    if isinstance(data, list):
        return {inner for value in data for inner in kinds(value)}
    return set() if data is None else {(type(data),)}


def test_its_output_folder_is_brought_up_to_date_with_the_same_grades(folder):
    before = {file: file.read_bytes() for file in (folder / "graded").glob("results/*")}
    grades = (folder / "graded/grades.csv").read_bytes()
    summary = grade(folder, "graded")
    assert (folder / "graded/grades.csv").read_bytes() == grades
    assert not list(folder.rglob("*.edited-*")) and not any(r.course_note for r in summary.rows)
    for file, content in before.items():
        assert kinds(json.loads(content)) <= kinds(json.loads(file.read_bytes()))


def test_its_output_folder_joins_a_new_one(folder):
    grade(folder, "again")
    rows = term_rows(join_weeks(read_weeks([folder / "graded", folder / "again"])))
    assert [row[:6] for row in rows[1:]] == [
        ["mockbao", "12", "9", "9", "18", "24"],
        ["pretenddev", "13", "", "", "0", "24"],
        ["sampleada", "11", "12", "12", "24", "24"],
    ]


def test_its_submission_is_replaced_by_the_next(folder, workspace):
    shutil.copy(folder / "class/sampleada_11_900_submission.zip", workspace / "submission.zip")
    assert submit(COURSE, workspace, stages=[STAGE]).result.score == 0


def test_the_rest_of_its_roster_is_in_the_gradebook_once(folder):
    listed = '\ufeffstudent,id,reason\r\n"Unreal, Gus",14,"On the roster, with no submission."\r\n'
    (folder / "graded/unmatched.csv").write_bytes(listed.encode())
    shutil.copy(folder / "class/sampleada_11_900_submission.zip", folder / "class/gus_14_909_a.zip")
    grade(folder, "again")
    for names, cells in (["graded"], ["", "0"]), (["graded", "again"], ["", "12"]):
        rows = term_rows(join_weeks(read_weeks([folder / name for name in names])))
        assert [row[:4] for row in rows[4:]] == [["Unreal, Gus", "14", *cells]]
