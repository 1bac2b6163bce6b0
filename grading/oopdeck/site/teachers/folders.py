"""The files that a teacher has given the page."""

from pathlib import Path

from ...course import Course, find_course
from ...course.catalogue import PACKAGE
from ..browser.folder import WORKSPACE

GIVEN = Path("/given")  # web/src/teachers/worker.ts fills it


def files_in(folder: Path) -> list[Path]:
    return sorted(folder.iterdir()) if folder.is_dir() else []


def chosen_course(holder: Path) -> Course:
    """The course whose folder is in `holder`; or else the one that the site was built with."""
    folder = next(iter(files_in(holder)), None)
    return find_course(folder, start=PACKAGE.parent / WORKSPACE, private=True)
