"""`oopdeck init`."""

from pathlib import Path

from .. import __version__
from ..course import Course
from ..errors import OopdeckError
from .contents import fingerprint, workspace_files
from .locate import is_clone
from .safe_files import create_file
from .state import load_state, save_state


def init_workspace(course: Course, folder: Path) -> list[str]:
    """Write the files that `folder` lacks, and return those that were there already."""
    if folder.exists() and not folder.is_dir():
        raise OopdeckError(f"{folder} is a file. Give the name of a folder, such as my-course.")
    if is_clone(folder):
        raise OopdeckError(
            "That folder is a clone of oopdeck, and you can work in its stages/ as it is. "
            "For a separate workspace, name a new folder: oopdeck init my-course"
        )
    state = load_state(folder)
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
