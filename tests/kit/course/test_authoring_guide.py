"""Follows docs/authoring.md, file by file, in a copy of the course."""

import re
import shutil

from oopdeck.course import load_course
from oopdeck.grader import Grader

from ..support import COURSE, ROOT, oopdeck

FILE_IN_THE_GUIDE = r"(?ms)^`([\w/.]+)`:\n\n(`{3,})\w+\n(.*?)^\2$"


def test_the_guide_adds_a_sound_stage_with_a_working_diagnosis(tmp_path):
    others = (f"*{stage.id}*" for stage in COURSE.stages if stage.id != "s1_deck")
    ignored = shutil.ignore_patterns("__pycache__", *others)
    for folder in ("grading/rubrics", "notebooks", "solutions", "stages", "tests/graded"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=ignored)
    guide = (ROOT / "docs" / "authoring.md").read_text(encoding="utf-8")
    files = re.findall(FILE_IN_THE_GUIDE, guide)
    assert len(files) == 6
    _, stage, name = files[0][0].split("/")  # the reference comes first
    for path, _, text in [*files, (f"solutions/{stage}/__init__.py", "", "")]:
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(text, encoding="utf-8")
    shutil.copy(ROOT / "solutions/s1_deck/run_button.py", tmp_path / "solutions" / stage)

    run = oopdeck("verify", "--write", "--yes", cwd=tmp_path)
    assert run.returncode == 0, run.stdout
    assert re.search(rf"{stage} +✓ 5/5 +✓ 0/5", run.stdout)

    course = load_course(tmp_path)
    reference = (course.solutions / stage / name).read_text(encoding="utf-8")
    attempt = tmp_path / "stages" / stage / name
    attempt.write_text(reference.replace("card.value", "1"), encoding="utf-8")
    with Grader(course, course.select([stage])) as grader:
        (check,) = grader.grade(tmp_path).stages[0].checks
    assert check.misconception == "counts-the-cards"
