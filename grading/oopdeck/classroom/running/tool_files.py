"""Every file that grading depends on: the tool's own, and the course's."""

from pathlib import Path

from ...course import Course
from ...course.catalogue import PACKAGE


def tool_files(course: Course) -> dict[str, Path]:
    """By the path that each has inside an installed `oopdeck` package."""
    own = {path: file for path, file in _files(PACKAGE, PACKAGE) if not path.startswith("_course/")}
    folders = (course.root / "grading" / "rubrics", course.solutions, course.suites)
    return own | {
        f"_course/{path}": file for folder in folders for path, file in _files(folder, course.root)
    }


def _files(folder: Path, root: Path) -> list[tuple[str, Path]]:
    found = ((file.relative_to(root), file) for file in sorted(folder.rglob("*")))
    return [
        (path.as_posix(), file)
        for path, file in found
        if file.is_file() and not any(p == "__pycache__" or p[0] == "." for p in path.parts)
    ]
