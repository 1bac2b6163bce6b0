"""`oopdeck update`. It replaces a file only if that is still exactly what the course supplied."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from .. import __version__
from ..course import Course
from ..course.decoding import read_text
from ..course.skeleton import RUN_COMMENT, RUN_LINE, has_run_line
from ..errors import OopdeckError
from .contents import fingerprint, workspace_files
from .locate import is_clone
from .safe_files import create_file, replace_file
from .state import UPGRADE, load_state, save_state

EARLIER_RUN_LINE = (
    b"if not __package__: from run_button import __package__"
    b"  # for the Run button  # noqa  # fmt: skip"
)


@dataclass
class Changes:
    """What an update did, as paths in the workspace."""

    added: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)  # the course's, and changed by the student
    outgrown: list[str] = field(default_factory=list)  # the student's, begun on an older skeleton
    not_runnable: list[str] = field(default_factory=list)  # those of them that lack the run line
    in_clone: bool = False

    def __str__(self) -> str:
        sections = {
            "Added, because they were new or missing:": self.added,
            "Refreshed:": self.refreshed,
            "Removed, because the course no longer has them and you had not changed them:": (
                self.removed
            ),
            "Kept, because they hold your work. The course's starting file has changed since you\n"
            "began, so read the stage's README again and run `oopdeck check`:": self.outgrown,
            "These work as before. To run one with your editor's Run button too, add the line\n"
            f"    {RUN_LINE}\nabove its imports:": self.not_runnable,
            "Kept as they are, because they may hold changes of yours. To get the course's\n"
            "copy of one, rename yours or move it elsewhere, then update again:": self.kept,
        }
        lines = [
            "\n  ".join([heading, *sorted(paths)]) for heading, paths in sections.items() if paths
        ]
        if self.in_clone:
            lines.append(
                "This is a clone, so only missing files in stages/ are restored. "
                "For the rest: git pull"
            )
        elif self.kept:
            lines.append(f"The rest is up to date with oopdeck {__version__}.")
        else:
            lines.append(f"Your workspace is up to date with oopdeck {__version__}.")
        return "\n".join(lines)


def update_workspace(course: Course, workspace: Path) -> Changes:
    files = workspace_files(course)
    if is_clone(workspace):
        stages = {path: content for path, content in files.items() if path.startswith("stages/")}
        added = [path for path, content in stages.items() if create_file(workspace / path, content)]
        return Changes(added, in_clone=True)

    state = load_state(workspace)
    if _numbers(state.release) > _numbers(__version__):
        raise OopdeckError(
            f"This workspace's files are from oopdeck {state.release}, which is newer than this "
            f"oopdeck, {__version__}. Nothing was changed. {UPGRADE}"
        )
    theirs = {f"stages/{stage.id}/{name}" for stage in course.stages for name in stage.files}
    changes = Changes()
    for path, content in files.items():
        file, old, new = workspace / path, state.supplied.get(path), fingerprint(content)
        if create_file(file, content):
            changes.added.append(path)
        elif (found := _fingerprint_of(file)) == new:
            pass
        elif found == old:
            replace_file(file, content)
            changes.refreshed.append(path)
        elif path in theirs:
            if old not in (None, new, fingerprint(_with_earlier_run_line(content))):
                changes.outgrown.append(path)
                if has_run_line(content.decode()) and not has_run_line(_text_of(file)):
                    changes.not_runnable.append(path)
        else:
            # A notebook is meant to be changed, so that is news only if there is a newer one.
            if old != new or path.endswith(".py"):
                changes.kept.append(path)
            continue
        state.supplied[path] = new
    for path in state.supplied.keys() - files.keys():
        if state.supplied.pop(path) == _fingerprint_of(workspace / path):
            (workspace / path).unlink()
            changes.removed.append(path)
    state.release = __version__
    save_state(workspace, state)
    return changes


def _fingerprint_of(file: Path) -> str:
    """What is not a plain, readable file is the student's doing, and matches nothing."""
    try:
        if file.is_file() and not file.is_symlink():
            return fingerprint(file.read_bytes())
    except OSError:
        pass
    return "not a plain file"


def _with_earlier_run_line(skeleton: bytes) -> bytes:
    """That line still works, so a skeleton that differs only in it is no news to a student."""
    return skeleton.replace(f"{RUN_LINE}{RUN_COMMENT}".encode(), EARLIER_RUN_LINE)


def _text_of(file: Path) -> str:
    try:
        return read_text(file) if file.is_file() else ""
    except OSError:
        return ""


def _numbers(release: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d{1,9}", release)[:3]]
