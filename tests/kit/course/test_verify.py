"""`oopdeck verify`, in a copy of the course cut down to one stage."""

import re
import shutil

import pytest

from oopdeck.authoring.skeletons import write_skeletons
from oopdeck.course import load_course

from ..support import COURSE, ROOT, oopdeck

RUBRIC = "grading/rubrics/s6_blackjack.toml"
SKELETON = "stages/s6_blackjack/strategy.py"


@pytest.fixture
def clone(tmp_path):
    others = [stage.id for stage in COURSE.stages if stage.id != "s6_blackjack"]
    ignored = shutil.ignore_patterns("__pycache__", *(f"*{name}*" for name in others))
    for folder in ("grading/rubrics", "notebooks", "solutions", "stages", "tests/graded"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=ignored)
    list(write_skeletons(load_course(tmp_path), confirm=lambda question: True))
    return tmp_path


def change(clone, path, old, new):
    text = (clone / path).read_text(encoding="utf-8")
    assert old in text
    (clone / path).write_text(text.replace(old, new), encoding="utf-8")


@pytest.mark.parametrize(
    ("path", "old", "new", "words"),
    [
        (RUBRIC, "points = 2", 'points = "two"', "s6_blackjack.toml: tasks[2].points: must be"),
        (RUBRIC, "points = 3", "pionts = 3", "s6_blackjack.toml: tasks[1].pionts: is not known"),
        (RUBRIC, "builds_on = []", 'builds_on = ["s9_x"]', "builds_on: s9_x is not an earlier"),
        (
            RUBRIC,
            '["large_hand"]',
            '["big_hand"]',
            "tasks[3].writes: the reference has no big_hand",
        ),
        (RUBRIC, "format = 1", "format = ", "s6_blackjack.toml: is not valid TOML"),
        (RUBRIC, "hints = [", 'hints = ["more",', "tasks[1].hints: needs 3, and has 4"),
        (
            "solutions/s6_blackjack/strategy.py",
            ">= 17",
            "> 17",
            "on the reference, test_high_hands",
        ),
        (
            RUBRIC,
            '["large_hand"]',
            '["first_turn"]',
            "on the skeleton, test_two_aces_are_split is passed",
        ),
        ("tests/graded/test_s6_blackjack.py", '"6.3"', '"6.4"', "task 6.3 has no checks"),
        (
            "tests/graded/test_s6_blackjack.py",
            "import product",
            "import produce",
            "cannot be collected",
        ),
        ("stages/s6_blackjack/README.md", "(10, 0)", "(12, 0)", "(12, 0)"),
        ("solutions/s6_blackjack/play.py", "table.play_round()", "table.play()", "play.py fails"),
    ],
)
def test_each_kind_of_fault_is_found_and_named(clone, path, old, new, words):
    change(clone, path, old, new)
    run = oopdeck("verify", cwd=clone)
    assert (run.returncode, run.stderr) == (1, "")
    assert words in run.stdout


def test_an_edited_skeleton_is_replaced_only_with_consent_and_is_kept(clone):
    work = "# my work\n"
    (clone / SKELETON).write_text(work, encoding="utf-8")
    assert f"{SKELETON} is not what the reference gives" in oopdeck("verify", cwd=clone).stdout
    assert oopdeck("verify", "--write", cwd=clone, typed="n\n").returncode == 1
    assert (clone / SKELETON).read_text(encoding="utf-8") == work
    assert oopdeck("verify", "--write", cwd=clone, typed="y\n").returncode == 0
    assert (clone / f"{SKELETON}.1.bak").read_text(encoding="utf-8") == work


def test_the_tool_names_no_stage():
    ids = "|".join(stage.id for stage in COURSE.stages)
    naming = [
        f"{file.name}: {line}"
        for file in (ROOT / "grading" / "oopdeck").rglob("*.py")
        for line in file.read_text(encoding="utf-8").splitlines()
        if re.search(f"(?i){ids}|tournament|champion", line)
    ]
    assert naming == []
