"""Lays out one student's files as their workspace had them, and says what is in doubt."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import PurePosixPath

from ...course import Course, Stage
from ...submission.decode import decode
from ...submission.find import PYTHON, Found, is_supplied, locate, plain_name
from ...submission.recognise import Doubt, Recogniser, code_in, is_untouched, may_hold_code
from ...submission.size_limits import MAX_DEPTH, MAX_FILE_BYTES
from ..flags import FileFlag
from .entries import Unreadable
from .fingerprint import fingerprint_of
from .unpack import File, Unpacked, Upload, unpack
from .work import Work, shortened

__all__ = ["Work", "take_in"]

ELSEWHERE = "other files"  # what was handed in beside the folder of stages
OTHER_ARCHIVES = re.compile(r"(?<!\.tar)\.gz$|\.(rar|7z|bz2|xz|zst)$", re.IGNORECASE)
ONLY_THESE = "only .zip and .tar.gz archives are opened"
MAY_BE_WORK = re.compile(
    r"(?i)solutions|(?!test_).*\.(py|ipynb|html?|docx?|odt|rtf|pages|pdf|png|jpe?g|heic)"
)
Files = dict[PurePosixPath, File]
Located = dict[tuple[str, str], Found]


def take_in(
    course: Course, stages: Sequence[Stage], uploads: Iterable[Upload], chosen: Sequence[str] = ()
) -> Work:
    """What is to be graded on `stages`. Raises Unreadable if there is nothing.

    Each path in `chosen` is graded in place of its rivals.
    """
    unpacked = unpack(uploads)
    texts = {
        path: code_in(path, file.content)
        for path, file in unpacked.files.items()
        if may_hold_code(path) and (path.suffix == ".ipynb" or len(file.content) <= MAX_FILE_BYTES)
    }
    everywhere = _locate(course, unpacked.files)
    named = [path for found in everywhere.values() for path in found.best + found.others]
    # Where every file of code has the name of one of the course's, the names say where they go.
    holders = Recogniser(course, everywhere, texts).holders() if texts.keys() - named else set()
    if not named and not holders:
        raise Unreadable(_nothing_found(unpacked))
    places = _places(unpacked.files, _root(course, [*named, *sorted(holders)]), holders)
    files = {new: unpacked.files[old] for old, new in places.items()}
    located = _locate(course, files)
    counted = _with_foundations(course, tuple(stages))
    rivals = _rivals(course, counted, located, files)
    rival_code = {
        str(path): code_in(path, files[path].content) for paths in rivals.values() for path in paths
    }
    unsettled = dict(rivals)
    if chosen:
        places = _with_choices(places, located, chosen)
        files = {new: unpacked.files[old] for old, new in places.items()}
        located = _locate(course, files)
        unsettled = _rivals(course, counted, located, files)
    apart = {path: code_in(path, data) for path, data in unpacked.apart.items()}
    apart |= {p: text for p, text in texts.items() if p not in places and p.name[:5] == "test_"}
    texts = {new: texts[old] for old, new in places.items() if old in texts}
    recogniser = Recogniser(course, located, texts)
    readings = recogniser.readings(counted)
    raised = [reading.doubt for reading in readings.values() if reading.doubt]
    raised += recogniser.overlooked(counted, {p: t for p, t in apart.items() if may_hold_code(p)})
    tasks = tuple(task.id for stage in stages for task in stage.tasks)
    raised += [
        Doubt(p, f"{p} may hold work, but was not read.", tasks) for p in unpacked.unseen[:1]
    ]
    doubts = [
        *_too_deep(counted, located),
        *(
            FileFlag(f"{first} and {second} could each be {name}, and they differ.")
            for (_, name), (first, second, *_) in unsettled.items()
        ),
        *(doubt.text for doubt in raised if not doubt.tasks),
        *_unopened(unpacked, files),
    ]
    stand_ins = {name: r.stand_in for (_, name), r in readings.items() if r.stand_in}
    return Work(
        {path.as_posix(): file.content for path, file in files.items()},
        shortened(doubts),
        tuple(doubt for doubt in raised if doubt.tasks),
        tuple(_graded_as(stand_ins)),
        tuple(path.as_posix() for path in stand_ins.values()),
        unpacked.label,
        _if_not_begun(course, stages, unpacked, everywhere),
        tuple(tuple(map(str, paths)) for paths in rivals.values()),
        fingerprint_of(unpacked),
        rival_code,
    )


def _locate(course: Course, files: Files) -> Located:
    return _locate_paths(course, tuple(map(str, files)))


@lru_cache(maxsize=8)  # most of a class hand in the very same paths
def _locate_paths(course: Course, names: tuple[str, ...]) -> Located:
    paths = map(PurePosixPath, names)
    return locate(course, sorted(path for path in paths if PYTHON.search(path.name)))


@lru_cache(maxsize=8)
def _with_foundations(course: Course, stages: tuple[Stage, ...]) -> tuple[Stage, ...]:
    return course.with_foundations(stages)


def _nothing_found(unpacked: Unpacked) -> str:
    names = sorted(path.as_posix() for path in (*unpacked.files, *unpacked.left_behind))
    if not names:
        return "No files were handed in."
    listing = ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")
    advice = f" {ONLY_THESE.capitalize()}." if any(map(OTHER_ARCHIVES.search, names)) else ""
    return f"None of the course's files is among what was handed in: {listing}.{advice}"


def _root(course: Course, candidates: list[PurePosixPath]) -> PurePosixPath:
    """The folder that the student's own `oopdeck check` would have tested."""
    homes = {plain_name(stage.id) for stage in course.stages}
    folders = {path.parts[:-1] for path in candidates}
    roots = {PurePosixPath(*f[:-1]) for f in folders if f and plain_name(f[-1]) in homes}
    named = [root for root in roots if root.name == "stages"]
    nearest = [root for root in named if len(root.parts) == min(len(r.parts) for r in named)]
    if len(nearest) == 1 or len(roots) == 1:
        return nearest[0] if nearest else roots.pop()
    shared = candidates[0].parent
    while not all(path.is_relative_to(shared) for path in candidates):
        shared = shared.parent
    return shared


def _places(
    files: Files, root: PurePosixPath, holders: set[PurePosixPath]
) -> dict[PurePosixPath, PurePosixPath]:
    """Where each file goes under stages/. From outside the root, only code is kept."""
    places, depth = {}, len(root.parts)
    for path in files:
        if path.parts[:depth] == root.parts:
            places[path] = PurePosixPath(*path.parts[depth:])
        elif PYTHON.search(path.name) or path in holders:
            places[path] = ELSEWHERE / path
    return places


def _if_not_begun(
    course: Course, stages: Sequence[Stage], unpacked: Unpacked, located: Located
) -> str:
    """A 0 stands only if the files for these stages are there, with nothing else to look at."""
    if not any(located[stage.id, name].best for stage in stages for name in stage.files):
        return f"It has no files for {', '.join(s.id for s in stages)}: is it the wrong upload?"
    named = {path for found in located.values() for path in found.best + found.others}
    others = {stage.id for stage in course.stages} - {stage.id for stage in stages}
    lessons = {name for stage in course.stages for name in stage.notebooks}
    for path in (*unpacked.files, *unpacked.left_behind):
        if path not in named and MAY_BE_WORK.fullmatch(path.name) and not is_supplied(path):
            if path.name not in lessons and path.parent.name not in others:
                return f"No task is begun in the course's files, but {path} was handed in too."
    return ""


def _graded_as(stand_ins: Mapping[str, PurePosixPath]) -> Iterator[str]:
    for path in dict.fromkeys(stand_ins.values()):
        names = [name for name in stand_ins if stand_ins[name] == path]
        yield f"{path} was graded as {', '.join(names)}, by the names that it defines."


def _too_deep(stages: Sequence[Stage], located: Located) -> Iterator[str]:
    for stage in stages:
        for name in stage.files:
            best = located[stage.id, name].best
            if best and all(len(path.parts) > MAX_DEPTH + 1 for path in best):
                yield f"{best[0]} is too many folders deep to be graded."


def _rivals(
    course: Course, stages: Sequence[Stage], located: Located, files: Files
) -> dict[tuple[str, str], list[PurePosixPath]]:
    """For each of the course's files, the differing ones that could each be it."""
    rivals = {}
    for stage, name in [(each, name) for each in stages for name in each.files]:
        found = located[stage.id, name]
        if len(found.best + found.others) < 2:
            continue
        versions: dict[str, PurePosixPath] = {}
        for path in found.best + found.others:
            versions.setdefault(decode(files[path].content)[0], path)
        paths = [
            path for text, path in versions.items() if not is_untouched(course, stage, name, text)
        ]
        # A backup beside the file that the game runs on is no rival to it.
        is_settled = paths[:1] == [PurePosixPath(stage.id, name)] and all(
            files[path].origin == files[paths[0]].origin and path.parts[0] != ELSEWHERE
            for path in paths
        )
        if len(paths) > 1 and not is_settled:
            rivals[stage.id, name] = paths
    return rivals


def _with_choices(
    places: dict[PurePosixPath, PurePosixPath], located: Located, chosen: Sequence[str]
) -> dict[PurePosixPath, PurePosixPath]:
    """A chosen file goes where the course's file belongs, and its rivals are left out."""
    moved = {}
    dropped: set[PurePosixPath] = set()
    for (stage_id, name), found in located.items():
        copies = found.best + found.others
        picked = [path for path in copies if str(path) in chosen]
        if len(picked) == 1:
            moved[picked[0]] = PurePosixPath(stage_id, name)
            dropped.update(path for path in copies if path != picked[0])
    return {old: moved.get(new, new) for old, new in places.items() if new not in dropped}


def _unopened(unpacked: Unpacked, files: Files) -> Iterator[str]:
    large = [path for path in unpacked.left_behind if path.suffix]
    shut = [path for path in (*unpacked.files, *large) if OTHER_ARCHIVES.search(path.name)]
    if not large and not shut:
        return
    code = "\n".join(
        decode(file.content)[0] for path, file in files.items() if path.suffix == ".py"
    )
    mentioned = set(re.findall(r"[\w.-]+", code))
    for path in shut:
        if _last_word(path) not in mentioned:  # if it is, it is data
            yield f"{path} may hold code, but {ONLY_THESE}."
    for path in large:
        if _last_word(path) in mentioned:
            yield f"The code names {path}, which is over the limit for data and was left out."
        elif path.suffix.lower() == ".ipynb":
            yield f"{path} may hold code, but is over the limit for notebooks."


def _last_word(path: PurePosixPath) -> str:
    return re.split(r"[^\w.-]", path.name)[-1]
