"""The record, in a submission, of the course that made it; and how that differs from another."""

import hashlib
from collections.abc import Iterable
from functools import cache
from typing import Any

from .. import __version__
from .catalogue import Course
from .public_files import public_files
from .rubric import Stage

LONGEST_NAME = 60  # a stamp comes from a student, so it may hold anything


@cache
def stamp_of(course: Course) -> dict[str, Any]:
    """Plain JSON. Private checks are no part of it, since students do not have them."""
    files = public_files(course.overlay) if course.overlay else {}
    return {
        "oopdeck": __version__,
        "name": course.overlay.name if course.overlay else "",
        "content": _digest(files.values()) if files else "",
        "stages": {s.id: _edition(s) for s in course.stages},
    }


def difference(stamp: object, course: Course, stages: Iterable[Stage]) -> str | None:
    """A sentence, if the stamp is of another course or of another edition of these stages."""
    if not isinstance(stamp, dict) or not isinstance(stamp.get("stages"), dict):
        return None  # work that was not packed by `submit`, or by an older one
    own = stamp_of(course)
    is_renamed = own["content"] and stamp.get("content") == own["content"]
    if stamp.get("name") != own["name"] and not is_renamed:
        return f"It was made with {_called(stamp)}, and is graded with {_called(own)}."
    changed = [s.id for s in stages if stamp["stages"].get(s.id) != own["stages"][s.id]]
    if not changed:
        return None
    release = str(stamp.get("oopdeck"))[:LONGEST_NAME]
    edition = f" (oopdeck {release}; this is {__version__})" if release != __version__ else ""
    return (
        f"It was made with another edition of {_called(own)}{edition}: "
        f"the tasks or checks of {', '.join(changed)} differ."
    )


def _called(stamp: dict[str, Any]) -> str:
    name = str(stamp.get("name") or "")[:LONGEST_NAME]
    return f'the course "{name}"' if name else "the installed course"


def _edition(stage: Stage) -> str:
    files = [stage.rubric, stage.suite, *sorted(stage.test_folder.glob("*.py"))]
    return _digest(file.read_bytes() for file in files)


def _digest(contents: Iterable[bytes]) -> str:
    """The same whatever the line ends, which git changes on its way to and from Windows."""
    content = b"\0".join(each.replace(b"\r\n", b"\n") for each in contents)
    return hashlib.sha256(content).hexdigest()[:12]
