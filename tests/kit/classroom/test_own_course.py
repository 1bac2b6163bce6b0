"""An instructor's own folder, from the workspace that is handed out to the grades."""

import io
import json
import shutil
import zipfile

import pytest

from oopdeck.classroom.marks import choose_marks
from oopdeck.course import course_at, find_course, load_course
from oopdeck.course.overlay import COPY_FILE
from oopdeck.course.stamp import difference, stamp_of
from oopdeck.errors import OopdeckError
from oopdeck.exports import classroom50, gradescope
from oopdeck.workspace.init import init_workspace

from ..own_course import EXTRA_FILE, PRIVATE, SECRETS, write_own_course
from ..own_course import STAGE as EXTRA
from ..support import COURSE, oopdeck
from .downloads import FILE, FULL, RIGHT, STAGE, grades, submitted, write_tree

# Each passes the public checks, and tries to carry the private check's input out another way.
ANSWER = "    return _VALUES.get(card, 0)"
TRICKS = {
    "prints": "print(card); return 1",
    "raises": "raise ValueError(card)",
    "returns": "return card",
    "names an error": "raise type(card, (Exception,), {})",
    "exits": "raise SystemExit(card)",
}


def leaks(content):
    """The secrets in a folder or a file, and in the zips within it."""
    if not isinstance(content, bytes):
        files = (
            [content] if content.is_file() else filter(lambda f: f.is_file(), content.rglob("*"))
        )
        return {(file.name, secret) for file in files for secret in leaks(file.read_bytes())}
    if zipfile.is_zipfile(io.BytesIO(content)):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return {secret for name in archive.namelist() for secret in leaks(archive.read(name))}
    return {secret for secret in SECRETS if secret.encode() in content}


@pytest.fixture
def folder(tmp_path):
    return write_own_course(tmp_path / "cs1")


@pytest.fixture
def workspace(folder, tmp_path):
    init_workspace(find_course(folder), tmp_path / "workspace")
    return tmp_path / "workspace"


@pytest.mark.parametrize(
    "name", ["6.2", "Task 6.2", "strategy.py", "stages\\s6_blackjack\\play.py", f"x/{FILE}"]
)
def test_a_stage_is_found_by_a_task_or_a_file(name):
    assert COURSE.stage(name) == STAGE


def test_a_task_that_does_not_exist_is_answered_with_those_that_do():
    assert COURSE.task("6.2") == STAGE.tasks[1] and COURSE.task("6") is None
    with pytest.raises(OopdeckError, match=f"(?s)no task 6.9.*{STAGE.tasks[0].title}"):
        COURSE.stage("6.9")


def test_another_process_gets_the_same_course(folder):
    for course in (COURSE, find_course(folder), find_course(folder, private=True)):
        assert course_at(course.address) == course
    assert not find_course(folder).stage("6").private_suite


@pytest.mark.parametrize(
    ("path", "text", "complaint"),
    [
        ("tests/private/test_s6.py", PRIVATE, "would never be run"),
        ("tests/graded/test_s6_blackjack.py", PRIVATE, "would never be run"),
        ("private/test_s6_blackjack.py", PRIVATE, "would never be run"),
        ("solutions/s21_lost/lost.py", "", "in no stage"),
        (f"solutions/{EXTRA}/{EXTRA_FILE}", None, "py, which is missing"),
        (f"grading/rubrics/{EXTRA}.toml", "title = ", "not valid TOML"),
    ],
)
def test_a_folder_that_would_not_do_what_was_meant_is_refused(folder, path, text, complaint):
    write_tree(folder, {path: text}) if text is not None else (folder / path).unlink()
    with pytest.raises(OopdeckError, match=complaint):
        find_course(folder)


def test_an_optional_stage_gives_way_to_one_that_it_clashes_with(folder):
    rival = next(s for s in COURSE.stages if s.optional and s.number > COURSE.required[-1].number)
    rubric = folder / "grading" / "rubrics" / f"{EXTRA}.toml"
    text = rubric.read_text(encoding="utf-8")
    rubric.write_text(text.replace('files = ["', f'files = ["{rival.files[0]}", "'), "utf-8")
    write_tree(folder, {f"solutions/{EXTRA}/{rival.files[0]}": ""})
    course = find_course(folder)
    assert rival.id in course.displaced and course.required == COURSE.required
    assert not any(
        rival.id in path for path in [*course.files("tests/graded"), *course.files("solutions")]
    )


def test_a_folder_that_is_no_course_is_refused(tmp_path):
    for wrong in (tmp_path, tmp_path / "absent"):
        with pytest.raises(OopdeckError, match="tests/private/"):
            find_course(wrong)


def test_a_workspace_needs_neither_the_flag_nor_the_folder(folder, workspace):
    answer = (folder / "solutions" / EXTRA / EXTRA_FILE).read_text(encoding="utf-8")
    assert leaks(folder) and not leaks(workspace)
    shutil.rmtree(folder)
    moved = workspace.rename(workspace.with_name("elsewhere"))
    here = moved / "stages" / EXTRA
    assert "Task 20.1" in (here / EXTRA_FILE).read_text(encoding="utf-8")
    write_tree(here, {EXTRA_FILE: answer})
    done = oopdeck("check", "20", cwd=here)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "has not given out" in oopdeck("play", "20", "--reference", cwd=here).stderr
    with pytest.raises(OopdeckError, match="private checks"):
        find_course(start=here, private=True)


def test_a_damaged_copy_says_what_to_do(workspace):
    write_tree(workspace, {COPY_FILE: "damaged"})
    with pytest.raises(OopdeckError, match="(?s)damaged.*--course"):
        find_course(start=workspace)


def test_which_changes_make_another_edition(folder, workspace, tmp_path):
    stamp = json.loads(json.dumps(stamp_of(find_course(start=workspace))))
    later = write_own_course(tmp_path / "later" / "cs1", marks="stages = [1]")
    write_tree(later, {"tests/private/test_s6_blackjack.py": f"{PRIVATE}# more\n"})
    with (later / "tests" / "graded" / f"test_{EXTRA}.py").open("a", encoding="utf-8") as suite:
        suite.write("# more\n")
    course = load_course(None, later)
    assert difference(stamp, course, course.required) is None
    assert EXTRA in difference(stamp, course, course.stages)
    assert '"cs1"' in difference(stamp, COURSE, COURSE.required)
    assert difference(None, course, course.stages) is None


def test_private_checks_count_and_nothing_of_them_gets_out(folder, workspace, tmp_path):
    uploads = {
        f"{name}.zip": submitted(
            RIGHT.replace(ANSWER, f'    if card[:1] == "W": {trick}\n{ANSWER}')
        )
        for name, trick in TRICKS.items()
    }
    write_tree(tmp_path / "class", uploads)
    write_tree(workspace, {f"stages/{FILE}": RIGHT})
    oopdeck(
        "submit", "--assignment", "week1", "--out", tmp_path / "class/honest.zip", cwd=workspace
    )
    command = ["grade", "class", "--assignment", "week1", "--course", folder, "--out", "out"]
    done = oopdeck(*command, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    totals = {name: int(row["total"]) for name, row in grades(tmp_path / "out").items()}
    assert totals == dict.fromkeys(TRICKS, FULL - STAGE.tasks[0].points) | {"honest": FULL}
    page = (tmp_path / "out/feedback/prints.html").read_text(encoding="utf-8")
    assert "An unknown card is worth nothing" in page
    assert not leaks(tmp_path / "out") | leaks(workspace) | leaks(done.stdout.encode())
    assert "course" not in done.stdout.replace(str(tmp_path), "")

    done = oopdeck("grade", "class", "--stage", "6", "--out", "plain", cwd=tmp_path)
    assert {int(row["total"]) for row in grades(tmp_path / "plain").values()} == {FULL}
    assert "course" in done.stdout and "cs1" in (tmp_path / "plain/report.html").read_text("utf-8")


def test_only_the_export_that_stays_with_staff_holds_private_checks(folder, tmp_path):
    course = find_course(folder, private=True)
    classroom50.export(course, choose_marks(course, ["6"]), tmp_path / "public")
    gradescope.export(course, choose_marks(course, ["6"]), tmp_path / "staff.zip")
    gradescope.export(course, choose_marks(course, ["20"]), tmp_path / "other.zip")
    assert leaks(tmp_path / "staff.zip")
    assert not leaks(tmp_path / "public") | leaks(tmp_path / "other.zip")
