"""Results that are already known, by a key that covers everything that they depend on."""

import hashlib
import json
import shutil
import sys
from importlib.metadata import version
from pathlib import Path

from ...course import Course
from ...errors import OopdeckError
from ...result import Result
from ...runner.system import chosen_start
from ..intake.arrange import Work
from ..marks import Marks
from ..output.folder import write_atomically
from .tool_files import tool_files


class Cache:
    """It holds results at the rubric's points, so new points apply at once, with no regrading."""

    def __init__(self, folder: Path, course: Course, marks: Marks) -> None:
        self._stages = ",".join(marks.stage_ids)
        self._folder = folder / f"cache-{_fingerprint(course)}"
        for other in folder.glob("cache-*"):
            if other != self._folder:
                shutil.rmtree(other, ignore_errors=True)
        self._folder.mkdir(exist_ok=True)
        self._earlier = set(self._folder.iterdir())

    def get(self, work: Work) -> Result | None:
        try:
            return Result.from_json(json.loads(self._file(work).read_bytes()))
        except (OSError, ValueError, LookupError, TypeError, AttributeError, OopdeckError):
            return None

    def is_from_an_earlier_run(self, work: Work) -> bool:
        return self._file(work) in self._earlier

    def put(self, work: Work, result: Result) -> None:
        if result.is_cut_short:
            return  # it depends on the machine, and the next run may be given longer
        write_atomically(self._file(work), json.dumps(result.to_json()).encode("ascii"))
        self._earlier.discard(self._file(work))

    def _file(self, work: Work) -> Path:
        key = hashlib.sha256(f"{self._stages} {work.digest}".encode()).hexdigest()
        return self._folder / f"{key[:32]}.json"


def _fingerprint(course: Course) -> str:
    hasher = hashlib.sha256(f"{sys.version} {version('pytest')} {chosen_start()}".encode())
    for path, file in tool_files(course).items():
        hasher.update(path.encode() + hashlib.sha256(file.read_bytes()).digest())
    return hasher.hexdigest()[:16]
