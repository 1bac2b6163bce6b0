"""An instructor's own solution reaches students only if its rubric says so."""

import io
import json
import zipfile

import pytest

from oopdeck.classroom.marks import choose_marks
from oopdeck.course import course_at, find_course, load_course
from oopdeck.course.overlay import COPY_FILE
from oopdeck.course.skeleton import render, unstarted_tasks
from oopdeck.course.stamp import stamp_of
from oopdeck.errors import OopdeckError
from oopdeck.exports import classroom50, gradescope
from oopdeck.site.content import describe_course
from oopdeck.site.packages import course_package
from oopdeck.submission import read_reference
from oopdeck.workspace.borrow import borrow
from oopdeck.workspace.contents import workspace_files
from oopdeck.workspace.init import init_workspace
from oopdeck.workspace.solution import files_to_compare

from ..own_course import EXTRA_FILE, STAGE, write_own_course

SECRET = b"zqx_answer"
REFERENCE = '''\
"""A hand of cards."""

# zqx_answer is worked out here.
def _zqx_answer(cards):
    return sum(card.value for card in cards)


class ScoredHand:
    def __init__(self, cards):
        # zqx_answer needs a copy.
        self._cards = list(cards)

    def score(self):
        """The sum of the cards' values."""
        return _zqx_answer(self._cards)
        # return zqx_answer
'''


def holds_the_secret(content):
    if not isinstance(content, bytes):
        return any(holds_the_secret(f.read_bytes()) for f in content.rglob("*") if f.is_file())
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return SECRET in content
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return any(holds_the_secret(archive.read(name)) for name in archive.namelist())


@pytest.fixture
def folder(tmp_path):
    folder = write_own_course(tmp_path / "cs1")
    for name in (EXTRA_FILE, f"{EXTRA_FILE}.bak"):
        (folder / "solutions" / STAGE / name).write_text(REFERENCE, encoding="utf-16")
    return folder


def add_to_rubric(folder, line):
    rubric = folder / "grading" / "rubrics" / f"{STAGE}.toml"
    rubric.write_text(f"{line}\n{rubric.read_text('utf-8')}", encoding="utf-8")


@pytest.mark.parametrize("is_shown", [False, True])
def test_where_the_solution_goes(folder, tmp_path, is_shown):
    (folder / "solutions" / STAGE / EXTRA_FILE).write_text(REFERENCE, encoding="utf-8")
    if is_shown:
        add_to_rubric(folder, 'reference = "shown"')
    public, whole = find_course(folder), find_course(folder, private=True)
    init_workspace(public, tmp_path / "workspace")
    classroom50.export(whole, choose_marks(whole, ["20"]), tmp_path / "published")
    gradescope.export(whole, choose_marks(whole, ["20"]), tmp_path / "staff" / "autograder.zip")
    page = json.dumps(describe_course(public, [])).encode()
    for place in (tmp_path / "workspace", tmp_path / "published", page, course_package(public)):
        assert holds_the_secret(place) == is_shown
    assert holds_the_secret(tmp_path / "staff")
    assert whole.stage("20").has_reference and whole.stage("20").shows_reference == is_shown
    assert course_at(public.address) == public and course_at(whole.address) == whole


def test_a_workspace_knows_the_stage_without_its_solution(folder, tmp_path):
    (folder / "solutions" / STAGE / "scored_hand.starter").write_text("# Begin.\n", "utf-8")
    original = find_course(folder)
    init_workspace(original, tmp_path / "workspace")
    course = find_course(start=tmp_path / "workspace")
    stage = course.stage("20")
    assert render(course, stage) == {EXTRA_FILE: "# Begin.\n"}
    assert unstarted_tasks(stage, render(course, stage)) == {"20.1": EXTRA_FILE}
    assert stamp_of(course) == stamp_of(original)
    assert read_reference(course, stage) == {}
    with pytest.raises(OopdeckError, match="has not given out"):
        borrow(course, tmp_path / "workspace", stage)
    with pytest.raises(OopdeckError, match="has not given out"):
        files_to_compare(course, tmp_path / "workspace", stage, lambda question: True)


def test_a_draft_beside_the_solution_is_not_given_out(folder, tmp_path):
    (folder / "solutions" / STAGE / "older.py").write_text(REFERENCE, encoding="utf-8")
    with pytest.raises(OopdeckError, match="older.py has ScoredHand"):
        init_workspace(find_course(folder), tmp_path / "workspace")
    assert not holds_the_secret(tmp_path / "workspace")


def test_a_copy_of_the_first_format_keeps_its_reference(folder, tmp_path):
    (tmp_path / "workspace" / ".oopdeck").mkdir(parents=True)
    with zipfile.ZipFile(tmp_path / "workspace" / COPY_FILE, "w") as archive:
        archive.comment = b'{"format": 1, "has_private_checks": true}'
        archive.writestr(".course-name", "cs1")
        for file in folder.rglob(f"*{STAGE}*"):
            for each in file.iterdir() if file.is_dir() else [file]:
                archive.write(each, each.relative_to(folder))
    course = find_course(start=tmp_path / "workspace")
    assert course.stage("20").shows_reference and read_reference(course, course.stage("20"))


def test_a_course_keeps_only_the_built_in_stages_that_it_names_or_needs(folder):
    (folder / "course.toml").write_text("built_in_stages = [6]", encoding="utf-8")
    course = find_course(folder)
    assert [stage.number for stage in course.stages] == [1, 6, 20] and not course.displaced
    paths = " ".join(workspace_files(course))
    assert "card_tools" in paths and "01_abstraction" in paths
    assert not any(word in paths for word in ("s7_combat", "combat_tools", "notebooks/06"))


@pytest.mark.parametrize(
    ("setting", "complaint"),
    [("built_in_stages = [99]", "no built-in stage 99"), ("built_in_stages = false", "a list")],
)
def test_a_wrong_setting_is_named(folder, setting, complaint):
    (folder / "course.toml").write_text(setting, encoding="utf-8")
    with pytest.raises(OopdeckError, match=complaint):
        load_course(None, folder)


def test_a_misspelt_reference_key_is_refused(folder):
    add_to_rubric(folder, 'reference = "hidden"')
    with pytest.raises(OopdeckError, match='"shown" or "withheld"'):
        find_course(folder)
