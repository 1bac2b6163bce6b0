"""Which course a command works on."""

from pathlib import Path

from .catalogue import Course, load_course
from .overlay import COPY_FILE


def find_course(
    folder: Path | None = None, *, start: Path | None = None, private: bool = False
) -> Course:
    """The course of `--course`, or else of the workspace round `start`, or else the installed one.

    Private checks come with it only if `private`, which is for the commands that give marks.
    """
    if folder is None and (workspace := _workspace_with_a_course(start or Path())):
        from .workspace_copy import original_of, unpack_copy

        folder = original_of(workspace) if private else None
        folder = folder or unpack_copy(workspace, needs_private=private)
    if folder is None:
        return load_course()
    course = load_course(None, folder.expanduser().resolve())
    return course if private else course.public()


def _workspace_with_a_course(start: Path) -> Path | None:
    start = start.resolve()
    for folder in (start, *start.parents):
        if (folder / COPY_FILE).is_file():
            return folder
        if (folder / ".oopdeck" / "state.json").is_file():
            break
    return None
