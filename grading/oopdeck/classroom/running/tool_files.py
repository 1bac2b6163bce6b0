"""Every file that grading depends on: the tool's own, and the course's."""

from pathlib import Path

from ...course import Course
from ...course.catalogue import PACKAGE
from ...course.overlay import files_under

OVERLAY = "_overlay"


def tool_files(course: Course) -> dict[str, Path]:
    """By the path that each has inside an installed `oopdeck` package."""
    own = files_under(PACKAGE, "")
    files = {path: f for path, f in own.items() if not path.startswith(("_course/", OVERLAY))}
    for folder in ("grading/rubrics", "solutions", "tests/graded"):
        files |= {f"_course/{path}": file for path, file in course.files(folder).items()}
    if course.overlay and any(stage.private_suite for stage in course.stages):
        files |= {f"{OVERLAY}/{p}": file for p, file in course.overlay.private_files().items()}
    return files
