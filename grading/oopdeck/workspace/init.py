"""`oopdeck init`, and the course that a workspace is made with."""

from pathlib import Path

from .. import __version__
from ..course import Course, find_course, load_course
from ..course.overlay import COPY_FILE
from ..course.workspace_copy import ORIGIN_FILE, original_of, packed_copy
from ..errors import OopdeckError
from .contents import fingerprint, workspace_files
from .locate import is_clone
from .safe_files import create_file, replace_file
from .state import load_state, save_state


def init_workspace(course: Course, folder: Path) -> list[str]:
    """Write the files that `folder` lacks, and return those that were there already."""
    if folder.exists() and not folder.is_dir():
        raise OopdeckError(f"{folder} is a file. Give the name of a folder, such as my-course.")
    _refuse_round_secrets(course, folder)
    if is_clone(folder):
        raise OopdeckError(
            "That folder is a clone of oopdeck, and you can work in its stages/ as it is. "
            "For a separate workspace, name a new folder: oopdeck init my-course"
        )
    state = load_state(folder)
    keep_course(course, folder)
    kept = []
    for path, content in workspace_files(course).items():
        if create_file(folder / path, content):
            state.supplied[path] = fingerprint(content)
        else:
            state.supplied.setdefault(path, fingerprint(content))
            kept.append(path)
    state.release = state.release or __version__
    save_state(folder, state)
    return kept


def _refuse_round_secrets(course: Course, folder: Path) -> None:
    overlay = course.overlay
    if overlay and not overlay.is_copy and overlay.folder.is_relative_to(folder.resolve()):
        if overlay.private_files() or not all(each.shows_reference for each in overlay.stages()):
            raise OopdeckError(
                f"A workspace there would hold {overlay.folder}, with what students must not see. "
                f'Name a new folder: oopdeck init handout --course "{overlay.folder}"'
            )


def keep_course(course: Course, workspace: Path) -> None:
    """Give the workspace its copy of an instructor's course, so that it needs no --course."""
    if course.overlay and not course.overlay.is_copy:
        replace_file(workspace / COPY_FILE, packed_copy(course.overlay))
        origin = f"{course.overlay.folder}\n".encode("utf-8", "replace")
        replace_file(workspace / ORIGIN_FILE, origin)


def course_for_new_workspace(workspace: Path, folder: Path | None) -> Course:
    """Never that of another workspace which it happens to be inside."""
    if folder or (workspace / COPY_FILE).is_file():
        return find_course(folder, start=workspace)
    return load_course()


def newest_course(workspace: Path, folder: Path | None = None) -> Course:
    """The course to update from: `folder`, or else the original of the copy, or else the copy."""
    return find_course(folder or original_of(workspace), start=workspace)
