"""One student's files, ready to be graded."""

import hashlib
import itertools
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from ...result import Result
from ...submission.find import PYTHON, is_supplied
from ...submission.recognise import Doubt, code_in

WINDOWS_FORBIDS = re.compile(r'[<>:"|?*]|[. ](?=/|$)')
WINDOWS_DEVICE = re.compile(r"(?i)(^|/)(con|prn|aux|nul|com\d|lpt\d) *(\.|/|$)")
WINDOWS_LONGEST = 240  # its limit is 260, and 248 for a folder
EXTENDED = "\\\\?\\"


@dataclass(frozen=True)
class Work:
    files: dict[str, bytes]  # by path under stages/
    doubts: tuple[str, ...]
    suspicions: tuple[Doubt, ...] = ()  # doubts, if certain tasks go wrong
    remarks: tuple[str, ...] = ()
    stand_ins: tuple[str, ...] = ()  # the files that are graded in place of the course's
    label: dict[str, Any] = field(default_factory=dict)
    if_not_begun: str = ""  # the doubt, if no task at all is begun
    rivals: tuple[
        tuple[str, ...], ...
    ] = ()  # each lists differing files that could be the same one
    fingerprint: str = ""
    rival_code: dict[str, str] = field(default_factory=dict)  # the text of each of the rivals

    @cached_property
    def digest(self) -> str:
        listing = [(path, hashlib.sha256(data).hexdigest()) for path, data in self.files.items()]
        return hashlib.sha256(ascii(sorted(listing)).encode("ascii")).hexdigest()

    def doubts_about(self, result: Result) -> tuple[str, ...]:
        statuses = {task.id: task.status for stage in result.stages for task in stage.tasks}
        raised = [doubt.text for doubt in self.suspicions if doubt.stands(statuses)]
        if self.if_not_begun and set(statuses.values()) == {"todo"}:
            if not (raised or self.doubts):
                raised = [self.if_not_begun]
        return shortened([*self.doubts, *raised])

    @contextmanager
    def on_disk(self) -> Iterator[Path]:
        """A temporary folder that holds these files and nothing else."""
        with tempfile.TemporaryDirectory(prefix="oopdeck-", ignore_cleanup_errors=True) as name:
            try:
                yield self.write(Path(name))
            finally:
                if os.name == "nt":  # by its short name, a long path cannot be removed either
                    shutil.rmtree(_extended(name), ignore_errors=True)

    def write(self, folder: Path) -> Path:
        """Return `folder`, by the name under which all of these files can be reached."""
        paths = list(self.files)
        if os.name == "nt":
            folder, paths = windows_paths(str(folder.resolve()), paths)
        made = set()
        # In reverse, so that card.py keeps its name on a disk that takes Card.py for it.
        for path, content in sorted(zip(paths, self.files.values(), strict=True), reverse=True):
            file = folder / "stages" / path
            if file.parent not in made:
                file.parent.mkdir(parents=True, exist_ok=True)
                made.add(file.parent)
            _write_new(file, content)
        return folder

    def code(self, is_wanted: Callable[[str], bool] = lambda path: True) -> dict[str, str]:
        """The text of the files that are the student's to write."""
        return {
            path: code_in(PurePosixPath(path), content)
            for path, content in sorted(self.files.items())
            if path in self.stand_ins
            or (
                content
                and is_wanted(path)
                and PYTHON.search(path)
                and not is_supplied(PurePosixPath(path))
            )
        }


def shortened(doubts: list[str]) -> tuple[str, ...]:
    doubts = list(dict.fromkeys(doubts))
    return tuple(doubts if len(doubts) <= 4 else [*doubts[:3], f"And {len(doubts) - 3} more."])


def windows_paths(folder: str, paths: list[str]) -> tuple[Path, list[str]]:
    """Only an extended path can be long, or end in aux.py.

    It is not used otherwise, since it takes no `/` or `..` that a student's code may add to it.
    """
    paths = [WINDOWS_FORBIDS.sub("_", path) for path in paths]
    room = WINDOWS_LONGEST - len(f"{folder}/stages/")
    needs_it = any(len(path) > room or WINDOWS_DEVICE.search(path) for path in paths)
    return Path(_extended(folder) if needs_it else folder), paths


def _extended(folder: str) -> str:
    if folder.startswith(EXTENDED):
        return folder
    return EXTENDED + (f"UNC{folder[1:]}" if folder.startswith("\\\\") else folder)


def _write_new(file: Path, content: bytes) -> None:
    for copy in itertools.count():
        try:
            with (file.with_stem(f"{file.stem} ({copy})") if copy else file).open("xb") as stream:
                stream.write(content)
            return
        except FileExistsError:
            continue
