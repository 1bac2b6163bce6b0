"""Finds the workspace or the clone that a command is run in."""

import os
from pathlib import Path

from ..course import Course
from ..errors import OopdeckError

HOW_TO_START = (
    "This folder is not in an oopdeck workspace. Go to yours with cd, or make one:\n"
    "  oopdeck init my-course\n"
    "  cd my-course\n"
    "To play a finished game, with no workspace: oopdeck play 3 --reference"
)


def find_workspace(course: Course, start: Path | None = None) -> Path | None:
    """The nearest folder, from `start` up, whose `stages/` holds any of the course's folders."""
    start = (start or Path.cwd()).resolve()
    names = ["given", *(stage.id for stage in course.stages)]
    for folder in (start, *start.parents):
        if any((folder / "stages" / name).is_dir() for name in names):
            return folder
    return None


def require_workspace(course: Course) -> Path:
    workspace = find_workspace(course)
    if workspace is None:
        raise OopdeckError(HOW_TO_START)
    return workspace


def as_seen_from_here(folder: Path) -> str:
    """A path to `folder` that works from the current one: relative, if that is the shorter."""
    try:
        relative = Path(os.path.relpath(folder.resolve(), Path.cwd().resolve())).as_posix()
    except ValueError:  # another drive
        return folder.as_posix()
    absolute = folder.resolve().as_posix()
    return relative if len(relative) <= len(absolute) else absolute
