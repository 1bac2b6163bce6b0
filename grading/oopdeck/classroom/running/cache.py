"""Results that are already known, by a key that covers everything that they depend on."""

import hashlib
import json
import shutil
from pathlib import Path

from ...course import Course
from ...errors import OopdeckError
from ...result import Result
from ..intake.arrange import Work
from ..marks import Marks
from ..output.folder import write_atomically
from .tool_files import tool_files


class Cache:
    """It holds results at the rubric's points, so new points apply at once, with no regrading."""

    def __init__(self, folder: Path, course: Course, marks: Marks, runner: str = "") -> None:
        self._marks = marks
        self._folder = folder / f"cache-{_fingerprint(course, runner)}"
        for other in folder.glob("cache-*"):
            if other != self._folder:
                shutil.rmtree(other, ignore_errors=True)
        self._folder.mkdir(exist_ok=True)
        self._earlier = set(self._folder.iterdir())

    def get(self, work: Work) -> Result | None:
        try:
            data = json.loads(self._file(work).read_bytes())
            result = Result.from_json(data)
            # Only under credit for checks is every runaway waited for in full.
            return None if result.has_a_runaway and data["credit"] != self._marks.credit else result
        except (OSError, ValueError, LookupError, TypeError, AttributeError, OopdeckError):
            return None

    def is_from_an_earlier_run(self, work: Work) -> bool:
        return self._file(work) in self._earlier

    def put(self, work: Work, result: Result) -> None:
        if result.is_cut_short or result.needs_review:
            return  # it may depend on the machine, and the next run may be given longer
        data = result.to_json() | {"credit": self._marks.credit}
        write_atomically(self._file(work), json.dumps(data).encode("ascii"))
        self._earlier.discard(self._file(work))

    def _file(self, work: Work) -> Path:
        return self._folder / _file_name(self._marks, work)


def was_graded(folder: Path, marks: Marks, work: Work) -> bool:
    """Whether the latest run in this folder had the same work, whichever release made it."""
    return any(folder.glob(f"cache-*/{_file_name(marks, work)}"))


def _file_name(marks: Marks, work: Work) -> str:
    key = hashlib.sha256(f"{','.join(marks.stage_ids)} {work.digest}".encode()).hexdigest()
    return f"{key[:32]}.json"


def _fingerprint(course: Course, runner: str) -> str:
    hasher = hashlib.sha256(runner.encode())
    for path, file in tool_files(course).items():
        hasher.update(path.encode() + hashlib.sha256(file.read_bytes()).digest())
    return hasher.hexdigest()[:16]
