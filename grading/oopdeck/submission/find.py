"""Finds each of the student's files, also under a near-miss name or in the wrong folder."""

import errno
import heapq
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath

from ..course import Course, Stage
from ..course.skeleton import SUPPLIED
from ..errors import OopdeckError
from .size_limits import MAX_DEPTH, MAX_FOLDERS

NOT_THEIRS = {"__pycache__", "__MACOSX", "node_modules", "site-packages", "solutions", "tests"}
COPY_MARK = r"(\s*\(\d+\)|-\d+| \d+|[ _-]+copy( ?\(?\d+\)?)?|-[0-9a-f]{8}(-[0-9a-f]+){4})+$"
PYTHON = re.compile(r"\.py(.*\.txt)?$", re.IGNORECASE)
STAGE_FOLDER = re.compile(r"s\d+[ _-]|given$|stages$", re.IGNORECASE)
# These say nothing about the file that was being read or written.
MACHINE_FAULTS = {errno.ENOSPC, errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.EIO}

# A student's other files are handed in too, since their code may read them.
DATA_FILES = 500
DATA_BYTES = 5_000_000


@dataclass(frozen=True)
class Listing:
    files: list[PurePosixPath]
    unopened: list[PurePosixPath]  # the folders that are over the limit


@dataclass(frozen=True)
class Found:
    """The files that could be one expected file: the best placed, then the others."""

    best: list[PurePosixPath]
    others: list[PurePosixPath]


def code_root(folder: Path) -> Path:
    """`folder` holds the stage folders, or a `stages/` that does."""
    return folder / "stages" if (folder / "stages").is_dir() else folder


def require_folder(folder: Path) -> None:
    if not folder.is_dir():
        raise OopdeckError(f"{folder} is not a folder. Give the one that holds the stage folders.")


@lru_cache(maxsize=512)
def plain_name(name: str) -> str:
    """What is left of a name without its case, separators, copy marks and extensions."""
    stem = name.lower()
    for _ in range(2):  # a copy mark may come before either extension: card.py (1).txt
        stem = re.sub(COPY_MARK, "", re.sub(r"(\.py|\.txt)+$", "", stem))
    return re.sub(r"[\s_-]", "", stem)


def can_be_graded(path: PurePosixPath) -> bool:
    """Whether the file can stand for one of the student's, by its kind and its depth."""
    is_code = PYTHON.search(path.name) or path.suffix.lower() == ".ipynb"
    return bool(is_code) and not is_supplied(path) and len(path.parts) <= MAX_DEPTH + 1


def is_supplied(path: PurePosixPath) -> bool:
    return path.name in (*SUPPLIED, "__init__.py") or "given" in path.parts


def python_files(root: Path) -> Iterator[PurePosixPath]:
    """What might be the student's Python under `root`."""
    return (path for path in list_files(root).files if PYTHON.search(path.name))


def list_files(root: Path) -> Listing:
    """The stages' own folders are opened first, from the top down, so no clutter can hide them."""
    listing = Listing([], [])
    waiting = [(0, PurePosixPath())]
    for _ in range(MAX_FOLDERS):
        if not waiting:
            break
        _, folder = heapq.heappop(waiting)
        try:
            entries = sorted(os.scandir(root / folder), key=lambda entry: entry.name)
        except OSError as error:
            if error.errno in MACHINE_FAULTS:
                raise
            continue
        if folder.parts and any(entry.name in ("pyvenv.cfg", "conda-meta") for entry in entries):
            continue
        for entry in entries:
            if entry.name.startswith(".") or entry.name in NOT_THEIRS:
                continue
            if not _is_folder(entry):
                listing.files.append(folder / entry.name)
            elif len(folder.parts) < MAX_DEPTH:
                inner = folder / entry.name
                delay = 0 if STAGE_FOLDER.match(inner.parts[0]) else MAX_DEPTH
                heapq.heappush(waiting, (len(inner.parts) + delay, inner))
    listing.unopened.extend(folder for _, folder in sorted(waiting))
    return listing


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # a link that leads to itself
        return False


def locate(course: Course, files: list[PurePosixPath]) -> dict[tuple[str, str], Found]:
    """Where each (stage, file name) of the course is among `files`."""
    by_name: dict[str, list[PurePosixPath]] = {}
    for file in files:
        by_name.setdefault(plain_name(file.name), []).append(file)
    homes = {plain_name(stage.id): stage for stage in course.stages}
    located = {}
    for stage in course.stages:
        for name in stage.files:
            ranks = {
                file: _rank(file, stage, name)
                for file in by_name.get(plain_name(name), [])
                # In another stage's folder, a file of this name is that stage's helper.
                if homes.get(plain_name(file.parent.name), stage) is stage
                and "given" not in file.parts
            }
            best = [file for file in ranks if ranks[file] == min(ranks.values())]
            located[stage.id, name] = Found(best, [file for file in ranks if file not in best])
    return located


def _rank(file: PurePosixPath, stage: Stage, name: str) -> tuple[bool, bool, bool]:
    return (
        file.parent.as_posix() != stage.id,
        plain_name(file.parent.name) != plain_name(stage.id),
        file.name != name,
    )
