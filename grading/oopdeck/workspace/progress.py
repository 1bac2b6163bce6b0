"""Grades a workspace for the commands that only need to know where the student stands."""

from pathlib import Path

from ..course import Course, Stage
from ..grader import Grader
from ..result import Result
from .locate import as_seen_from_here, require_code


def grade_everything(course: Course, workspace: Path) -> Result:
    code = require_code(workspace)
    with Grader(course) as grader:
        return grader.grade(code, label=as_seen_from_here(code))


def grade_current(
    course: Course, workspace: Path, stage: Stage | None, quick: bool = False
) -> Result:
    """The named stage, or else the first that is unfinished."""
    code = require_code(workspace)
    with Grader(course, [stage] if stage else None) as grader:
        if stage:
            return grader.grade(code, label=as_seen_from_here(code), quick=quick)
        return grader.grade_first_unfinished(code, as_seen_from_here(code))
