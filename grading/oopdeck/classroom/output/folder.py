"""The output folder. It is written atomically, and never at the cost of the instructor's edits."""

import hashlib
import itertools
import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...errors import OopdeckError
from ...reports.class_rows import Student
from .lock import lock

STATE = ".oopdeck"
LEDGER = "written-1.jsonl"  # format 1: a [path, sha256] for each file that was written
GRADES, REPORT, RESULTS, FEEDBACK = "grades.csv", "report.html", "results", "feedback"
FILLED_ROSTER, UNMATCHED, MATCHES = "import.csv", "unmatched.csv", "matches.csv"
FEEDBACK_ZIP, CHANGED_ZIP = "feedback.zip", "feedback-changed.zip"
EARLIER_CHANGES = "feedback-changed-earlier"
RUN, RUN_FORMAT = "run.json", 1  # how the latest run was made. The first release wrote none


def is_output_folder(folder: Path) -> bool:
    return os.path.isfile(folder / STATE / LEDGER)  # noqa: PTH113  (it never raises)


def file_stems(students: Sequence[Student]) -> list[str]:
    """A name for each student's files that any system can store, and that no other shares."""
    wanted = [s.name if s.id in ("", s.name) else f"{s.name[:40]}_{s.id}" for s in students]
    stems = [re.sub(r"[^\w.-]+", "_", name).strip("._-")[:60] or "student" for name in wanted]
    counts = Counter(stem.casefold() for stem in stems)
    stems = [
        f"{stem.replace('.', '_')}_{hashlib.sha256(ascii(student).encode()).hexdigest()[:8]}"
        if counts[stem.casefold()] > 1 or re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d)\b", stem)
        else stem
        for stem, student in zip(stems, students, strict=True)
    ]
    seen: Counter[str] = Counter()  # one person can have two rows
    for position, stem in enumerate(stems):
        seen[stem] += 1
        if seen[stem] > 1:
            stems[position] += f"_{seen[stem]}"
    return stems


def read_run(folder: Path) -> dict[str, Any]:
    try:
        run = json.loads((folder / STATE / RUN).read_bytes())
    except (OSError, ValueError):
        return {}
    return run if isinstance(run, dict) and run.get("format") == RUN_FORMAT else {}


def read_ledger(folder: Path) -> set[tuple[str, str]]:
    """The path and the digest of each file that oopdeck wrote."""
    written = set()
    text = (folder / STATE / LEDGER).read_text(encoding="ascii", errors="replace")
    for line in text.splitlines():
        with suppress(ValueError, TypeError):  # cut off by a kill
            path, digest = json.loads(line)
            written.add((path, digest))
    return written


def is_edited(folder: Path, path: str) -> bool:
    return (path, _digest(folder / path)) not in read_ledger(folder)


class OutputFolder:
    """Use it in a `with` block, which keeps any other run out."""

    def __init__(self, folder: Path) -> None:
        if folder.exists() and not folder.is_dir():
            raise OopdeckError(f"{folder} is a file. Give --out a folder.")
        if not is_output_folder(folder):
            for name in (GRADES, REPORT, RESULTS, FEEDBACK, FILLED_ROSTER, UNMATCHED, FEEDBACK_ZIP):
                if (folder / name).exists():
                    raise OopdeckError(
                        f"{folder / name} is there already, and oopdeck did not write it. "
                        "Give --out a new folder."
                    )
        self.folder = folder
        self.state = folder / STATE
        self.set_aside: list[Path] = []  # the instructor's edited files, under their new names
        self._ledger = self.state / LEDGER
        self._current: dict[str, str] = {}
        self.state.mkdir(parents=True, exist_ok=True)
        self._ledger.touch()
        self._lock = lock(self.state / "lock")
        if not self._lock:
            raise OopdeckError(
                f"Another `oopdeck grade` is writing to {folder}. "
                "Wait for it to end, or give --out another folder."
            )
        self._ours = read_ledger(folder)

    def __enter__(self) -> "OutputFolder":
        return self

    def __exit__(self, *_: object) -> None:
        assert self._lock
        self._lock.close()

    def record_run(self, **facts: object) -> None:
        write_atomically(self.state / RUN, json.dumps({"format": RUN_FORMAT, **facts}).encode())

    def write(self, path: str, content: str | Iterable[str] | Iterable[bytes]) -> None:
        target, draft = self.folder / path, self.state / f"draft-{os.getpid()}"
        chunks = [content] if isinstance(content, str) else content
        hasher = hashlib.sha256()
        with draft.open("wb") as stream:
            for chunk in chunks:
                data = chunk.encode("utf-8", "replace") if isinstance(chunk, str) else chunk
                hasher.update(data)
                stream.write(data)
        digest = self._current[path] = hasher.hexdigest()
        existing = _digest(target)
        if (path, digest) not in self._ours:
            with self._ledger.open("a", encoding="ascii") as ledger:
                ledger.write(f"\n{json.dumps([path, digest])}")
        try:
            if existing == digest:
                return
            if existing and (path, existing) not in self._ours:
                self.set_aside.append(set_aside(target))
            target.parent.mkdir(exist_ok=True)
            draft.replace(target)
        except PermissionError as error:
            raise OopdeckError(
                f"{target} cannot be replaced. If it is open in a spreadsheet, close it and run "
                "the same command: nobody will be graded twice."
            ) from error
        finally:
            draft.unlink(missing_ok=True)

    def digest_of(self, path: str) -> str:
        """Of a file that this run wrote."""
        return self._current[path]

    def remove_stale(self) -> int:
        """Remove what only an earlier run wrote, unless it has been edited. Return how many."""
        stale = [
            self.folder / path
            for path, digest in self._ours
            if path not in self._current and _digest(self.folder / path) == digest
        ]
        # On macOS and Windows, a name that changed only in case is still the same file.
        current = {path.casefold(): self.folder / path for path in self._current}
        removed = 0
        for file in stale:
            twin = current.get(file.relative_to(self.folder).as_posix().casefold())
            if not (twin and twin.samefile(file)):
                file.unlink()
                if file.name != CHANGED_ZIP and file.parent.name != EARLIER_CHANGES:
                    removed += 1
        lines = "\n".join(json.dumps(pair) for pair in self._current.items())
        write_atomically(self._ledger, lines.encode("ascii"))
        for draft in self.state.glob("draft-*"):
            draft.unlink()
        return removed


def set_aside(file: Path) -> Path:
    """Keep a file that a person has edited, under a new name."""
    names = (file.with_stem(f"{file.stem}.edited-{n}") for n in itertools.count(1))
    return file.rename(next(name for name in names if not name.exists()))


def write_atomically(file: Path, content: bytes) -> None:
    draft = file.with_name(f"draft-{os.getpid()}-{file.name}")
    draft.write_bytes(content)
    draft.replace(file)


def _digest(file: Path) -> str | None:
    if not file.is_file():
        return None
    hasher = hashlib.sha256()
    with file.open("rb") as stream:
        while chunk := stream.read(2**20):
            hasher.update(chunk)
    return hasher.hexdigest()
