"""Lays out one student's files as their workspace had them, and says what is in doubt."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath

from ...course import Course, Stage
from ...course.skeleton import render
from ...submission.decode import decode
from ...submission.find import Found, locate, plain_name
from ...submission.limits import MAX_DEPTH
from .entries import Unreadable
from .unpack import PYTHON, File, Unpacked, Upload, unpack

ELSEWHERE = "other files"  # what was handed in beside the folder of stages
OTHER_ARCHIVES = re.compile(r"\.(rar|7z|tar|tgz|gz|bz2|xz)$", re.IGNORECASE)
Files = dict[PurePosixPath, File]


@dataclass(frozen=True)
class Work:
    files: dict[str, bytes]  # by path under stages/
    doubts: tuple[str, ...]

    @property
    def digest(self) -> str:
        listing = [(path, hashlib.sha256(data).hexdigest()) for path, data in self.files.items()]
        return hashlib.sha256(ascii(sorted(listing)).encode("ascii")).hexdigest()

    def write(self, folder: Path) -> None:
        for path, content in self.files.items():
            file = folder / "stages" / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)

    def code(self) -> dict[str, str]:
        """The text of the Python files that are the student's to write."""
        return {
            path: decode(content)[0]
            for path, content in sorted(self.files.items())
            if content and PYTHON.search(path) and not _is_supplied(PurePosixPath(path))
        }


def take_in(course: Course, stages: Sequence[Stage], uploads: Iterable[Upload]) -> Work:
    """What is to be graded on `stages`. Raises Unreadable if there is nothing."""
    unpacked = unpack(uploads)
    everywhere = _locate(course, unpacked.files)
    candidates = [path for found in everywhere.values() for path in found.best + found.others]
    if not candidates:
        raise Unreadable(_nothing_found(unpacked))
    files = _rooted(unpacked.files, _root(course, candidates))
    located = _locate(course, files)
    needed = {stage.id for stage in course.with_foundations(stages)}
    counted = course.select(needed)
    doubts = [
        *(d for stage in counted for d in _rival_copies(course, stage, located, files)),
        *_misnamed(counted, located, files),
        *_unopened(unpacked, files),
    ]
    contents = {path.as_posix(): file.content for path, file in files.items()}
    return Work(contents, (*doubts[:3], *[f"And {len(doubts) - 3} more."] * (len(doubts) > 3)))


def _locate(course: Course, files: Files) -> dict[tuple[str, str], Found]:
    return locate(course, sorted(path for path in files if PYTHON.search(path.name)))


def _is_supplied(path: PurePosixPath) -> bool:
    return path.name in ("play.py", "__init__.py") or "given" in path.parts


def _nothing_found(unpacked: Unpacked) -> str:
    names = sorted(path.as_posix() for path in (*unpacked.files, *unpacked.left_behind))
    if not names:
        return "No files were handed in."
    listing = ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")
    advice = " Only .zip archives are opened." * any(map(OTHER_ARCHIVES.search, names))
    return f"None of the course's files is among what was handed in: {listing}.{advice}"


def _root(course: Course, candidates: list[PurePosixPath]) -> PurePosixPath:
    """The folder that the student's own `oopdeck check` would have tested."""
    homes = {plain_name(stage.id) for stage in course.stages}
    roots = {path.parent.parent for path in candidates if plain_name(path.parent.name) in homes}
    named = [root for root in roots if root.name == "stages"]
    nearest = [root for root in named if len(root.parts) == min(len(r.parts) for r in named)]
    if len(nearest) == 1 or len(roots) == 1:
        return nearest[0] if nearest else roots.pop()
    shared = candidates[0].parent
    while not all(path.is_relative_to(shared) for path in candidates):
        shared = shared.parent
    return shared


def _rooted(files: Files, root: PurePosixPath) -> Files:
    rooted = {}
    for path, file in files.items():
        if path.parts[: len(root.parts)] == root.parts:
            rooted[PurePosixPath(*path.parts[len(root.parts) :])] = file
        elif PYTHON.search(path.name):
            rooted[ELSEWHERE / path] = file
    return rooted


@cache
def _skeletons(course: Course, stage: Stage) -> dict[str, str]:
    return render(course, stage)


def _rival_copies(
    course: Course, stage: Stage, located: dict[tuple[str, str], Found], files: Files
) -> Iterator[str]:
    for name in stage.files:
        found = located[stage.id, name]
        if found.best and all(len(path.parts) > MAX_DEPTH + 1 for path in found.best):
            yield f"{found.best[0]} is too many folders deep to be graded."
        if len(found.best + found.others) < 2:
            continue
        versions: dict[str, PurePosixPath] = {}
        for path in found.best + found.others:
            versions.setdefault(decode(files[path].content)[0], path)
        versions.pop(_skeletons(course, stage)[name], None)
        paths = list(versions.values())
        # A backup beside the file that the game runs on is no rival to it.
        is_settled = paths[:1] == [PurePosixPath(stage.id, name)] and all(
            files[path].origin == files[paths[0]].origin and path.parts[0] != ELSEWHERE
            for path in paths
        )
        if len(paths) > 1 and not is_settled:
            yield f"{paths[0]} and {paths[1]} could each be {name}, and they differ."


def _misnamed(
    stages: Sequence[Stage], located: dict[tuple[str, str], Found], files: Files
) -> Iterator[str]:
    """A file is missing, and one that the grader does not know holds what belongs in it."""
    known = {path for found in located.values() for path in found.best + found.others}
    strangers = [p for p in files if PYTHON.search(p.name) and p not in known]
    for stage in stages:
        missing = [name for name in stage.files if not located[stage.id, name].best]
        names = "|".join({name.partition(".")[0] for task in stage.tasks for name in task.writes})
        for path in strangers if missing else ():
            text = "" if _is_supplied(path) else decode(files[path].content)[0]
            if found := re.search(rf"(?m)^(?:class|def) ({names})\b", text):
                yield f"{missing[0]} is missing, but {path} defines {found[1]}."


def _unopened(unpacked: Unpacked, files: Files) -> Iterator[str]:
    for path in (*unpacked.files, *unpacked.left_behind):
        if OTHER_ARCHIVES.search(path.name):
            yield f"{path} may hold code, but only .zip archives are opened."
    large = [path for path in unpacked.left_behind if path.suffix]
    code = b"".join(file.content for path, file in files.items() if large and path.suffix == ".py")
    for path in large[:100]:
        if path.name.encode() in code:
            yield f"The code names {path}, which is over the limit for data and was left out."
