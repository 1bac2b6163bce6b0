"""Follows docs/authoring.md, file by file, in a copy of the course."""

import re
import shutil

from oopdeck.course import load_course
from oopdeck.grader import Grader

from ..support import ROOT, oopdeck

FILE_IN_THE_GUIDE = r"(?ms)^`([\w/.]+)`:\n\n(`{3,})\w+\n(.*?)^\2$"


def test_the_guide_adds_a_sound_stage_with_a_working_diagnosis(tmp_path):
    for folder in ("grading/rubrics", "notebooks", "solutions", "stages", "tests/graded"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    guide = (ROOT / "docs" / "authoring.md").read_text(encoding="utf-8")
    files = re.findall(FILE_IN_THE_GUIDE, guide)
    assert len(files) == 6
    for path, _, text in [*files, ("solutions/s9_scoring/__init__.py", "", "")]:
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(text, encoding="utf-8")

    run = oopdeck("verify", "--write", "--yes", cwd=tmp_path)
    assert run.returncode == 0, run.stdout
    assert re.search(r"s9_scoring +✓ 5/5 +✓ 0/5", run.stdout)

    course = load_course(tmp_path)
    reference = (course.solutions / "s9_scoring" / "hand.py").read_text(encoding="utf-8")
    attempt = tmp_path / "stages" / "s9_scoring" / "hand.py"
    attempt.write_text(reference.replace("card.value", "1"), encoding="utf-8")
    with Grader(course, course.select(["9"])) as grader:
        (check,) = grader.grade(tmp_path).stages[0].checks
    assert check.misconception == "counts-the-cards"
