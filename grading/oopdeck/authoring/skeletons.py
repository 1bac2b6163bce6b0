"""Keeps a clone's committed `stages/` in step with the reference."""

import subprocess
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from ..course import Course
from ..course.catalogue import PACKAGE
from ..course.skeleton import render_stages
from ..errors import OopdeckError
from ..submission.decode import decode


def is_clone(course: Course) -> bool:
    return PACKAGE not in course.root.parents


def stale_skeletons(course: Course) -> dict[Path, str]:
    """The files under `stages/` that are missing or differ, each with the text it should have."""
    wanted = {course.root / "stages" / path: text for path, text in render_stages(course).items()}
    return {
        file: text
        for file, text in wanted.items()
        if not file.is_file() or decode(file.read_bytes())[0] != text
    }


def write_skeletons(course: Course, confirm: Callable[[str], bool]) -> Iterator[str]:
    """Write the stale files again, and say what became of each.

    A file that differs may hold a student's work, so it is replaced only with consent, and is
    kept beside the new one unless git has it.
    """
    if not is_clone(course):
        raise OopdeckError("--write works only inside a clone of the project.")
    for file, text in stale_skeletons(course).items():
        name, kept = file.relative_to(course.root).as_posix(), ""
        if file.exists():
            if not confirm(f"{name} differs, and may hold somebody's work. Replace it?"):
                yield f"Left {name} as it is."
                continue
            if not _is_safe_in_git(file):
                backups = (file.with_name(f"{file.name}.{number}.bak") for number in count(1))
                backup = file.rename(next(backup for backup in backups if not backup.exists()))
                kept = f" The old one is {backup.name}."
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8", newline="\n")
        yield f"Wrote {name}.{kept}"


def _is_safe_in_git(file: Path) -> bool:
    command = ["git", "status", "--porcelain", "--ignored", "--", file.name]
    try:
        return not subprocess.run(command, cwd=file.parent, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return False
