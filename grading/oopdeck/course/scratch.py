"""Folders of course files that last as long as the command does."""

import atexit
import os
import shutil
import tempfile
from functools import cache
from pathlib import Path

from .catalogue import Course


def scratch_folder() -> Path:
    folder, owner = Path(tempfile.mkdtemp(prefix="oopdeck-course-")).resolve(), os.getpid()

    def remove() -> None:
        if os.getpid() == owner:  # and not a forked child
            shutil.rmtree(folder, ignore_errors=True)

    atexit.register(remove)
    return folder


@cache
def whole_reference(course: Course) -> Path:
    """One folder with the reference of every stage, an instructor's too: to play or to grade."""
    if all(stage.home == course.root for stage in course.stages):
        return course.solutions
    folder = scratch_folder() / "solutions"
    for path, file in course.files("solutions").items():
        (folder.parent / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, folder.parent / path)
    return folder
