"""Finds the workspace or the clone that a command is run in."""

import os
from pathlib import Path

from ..course import Course
from ..errors import OopdeckError

STATE_FILE = ".oopdeck/state.json"
HOW_TO_START = (
    "This folder is not in an oopdeck workspace. Go to yours with cd, or make one:\n"
    "  oopdeck init my-course\n"
    "  cd my-course\n"
    "To play a finished game, with no workspace: oopdeck play 3 --reference"
)


def find_workspace(course: Course, start: Path | None = None) -> Path | None:
    """The nearest folder, from `start` up, with a state file or any of the course's `stages/`."""
    start = (start or Path.cwd()).resolve()
    names = ["given", *(stage.id for stage in course.stages)]
    for folder in (start, *start.parents):
        if any((folder / "stages" / name).is_dir() for name in names):
            return folder
        if (folder / STATE_FILE).is_file():
            return folder
    return None


def require_workspace(course: Course) -> Path:
    workspace = find_workspace(course)
    if workspace is None:
        raise OopdeckError(HOW_TO_START)
    return workspace


def require_code(workspace: Path) -> Path:
    """The folder that holds the student's stages."""
    code = workspace / "stages"
    if not code.is_dir():
        raise OopdeckError(
            f"{code} is missing. If you moved or renamed it, put it back. "
            "Otherwise `oopdeck update` makes a new one."
        )
    return code


def is_clone(folder: Path) -> bool:
    """Whether this is the project's own repository, whose files git looks after."""
    return (folder / "solutions").is_dir() and (folder / "grading" / "rubrics").is_dir()


def as_seen_from_here(folder: Path) -> str:
    """A path to `folder` that works from the current one: relative, if that is the shorter."""
    try:
        relative = Path(os.path.relpath(folder.resolve(), Path.cwd().resolve())).as_posix()
    except ValueError:  # another drive
        return folder.as_posix()
    absolute = folder.resolve().as_posix()
    return relative if len(relative) <= len(absolute) else absolute
