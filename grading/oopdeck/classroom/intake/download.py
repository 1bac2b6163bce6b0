"""Sorts a download into one hand-in for each student."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from ...course import Course
from ...errors import OopdeckError
from ...reports.class_rows import Student
from ..output.folder import FEEDBACK, is_output_folder
from . import hand_in as attempts
from .archives import ARCHIVE, READ_ERRORS, open_archive
from .entries import DiskEntry, Entry
from .hand_in import ATTEMPT, CLUTTER, HandIn, Labelled, visible
from .lms_names import Lms, read_labels, recognise
from .unpack import Upload

NOT_WORK = re.compile(r"index\.html?|readme(\.\w+)?|.*\.(csv|tsv|xlsx?|toml|ya?ml)", re.IGNORECASE)
CODE = re.compile(r"\.(py|ipynb)$", re.IGNORECASE)


@dataclass(frozen=True)
class Download:
    lms: Lms | None
    hand_ins: list[HandIn]
    passed_over: list[str]  # files that are nobody's work


@contextmanager
def open_download(
    course: Course,
    source: Path,
    ours: Collection[Path] = (),
    canvas_names: Mapping[str, str] | None = None,
) -> Iterator[Download]:
    """`ours` are the instructor's own files and folders, which may lie among the students'.

    `canvas_names` has the roster's names by Canvas id, to settle a name that reads two ways.
    """
    if not source.exists():
        raise OopdeckError(f"{source} does not exist. Give the download, or a folder of students.")
    with ExitStack() as stack:
        if source.is_dir():
            entries = _top_level(DiskEntry(source.resolve()), ours)
        else:
            entries = _top_level(_open_archive(source, stack), ours)
        if _is_one_students_work(course, entries):
            raise OopdeckError(
                f"{source} holds one student's work, not a class. Give the folder that holds "
                "every student's, or grade this one with: oopdeck check --all --code FOLDER"
            )
        download = _sort_out(_unwrapped(course, entries, ours, stack), canvas_names or {})
        if not download.hand_ins:
            raise OopdeckError(f"{source} holds no submissions: no folders, zips or Python files.")
        yield download


class _NoArchive(OopdeckError):
    pass


def _open_archive(file: Path, stack: ExitStack) -> Entry:
    stream = stack.enter_context(file.open("rb"))
    try:
        return open_archive(stream, stack).root
    except READ_ERRORS as error:
        raise _NoArchive(
            f"{file} is not a folder, or a whole zip or .tar.gz. "
            "If it is a download, fetch it again."
        ) from error


def _top_level(folder: Entry, ours: Collection[Path]) -> list[Entry]:
    inner = visible(folder)
    return [e for e in inner if not (isinstance(e, DiskEntry) and _is_ours(e.path, ours))]


def _is_ours(path: Path, ours: Collection[Path]) -> bool:
    """A folder that also holds somebody's work is theirs, whatever was once written to it."""
    if is_output_folder(path):
        names = (file.name for file in path.rglob("*") if not file.name.startswith(FEEDBACK))
        return not any(CODE.search(name) or ARCHIVE.search(name) for name in names)
    if not any(own.is_relative_to(path) for own in ours):
        return False
    return not path.is_dir() or all(
        CLUTTER.fullmatch(inner.name) or NOT_WORK.fullmatch(inner.name) or _is_ours(inner, ours)
        for inner in path.iterdir()
    )


def refuse_to_write_among(download: Download, source: Path, out: Path) -> None:
    """Grades written into a student's folder would be handed back, and graded, as theirs."""
    inner = out.resolve()
    for hand_in in download.hand_ins if inner.is_relative_to(source.resolve()) else ():
        for path in (u.entry.path for u in hand_in.uploads if isinstance(u.entry, DiskEntry)):
            if inner.is_relative_to(path) or path.is_relative_to(inner):
                raise OopdeckError(
                    f"{out} would be among the files that {hand_in.student.name} handed in. "
                    "Give --out a new folder."
                )


def _is_one_students_work(course: Course, entries: Sequence[Entry]) -> bool:
    folders = {"stages", *(stage.id for stage in course.stages)}
    files = {name for stage in course.stages for name in stage.files}
    has_stages = any(entry.kind == "folder" and entry.name in folders for entry in entries)
    loose = sum(entry.name in files for entry in entries)
    return not recognise(entries) and (has_stages or 2 * loose > len(entries))


def _unwrapped(
    course: Course, entries: list[Entry], ours: Collection[Path], stack: ExitStack
) -> list[Entry]:
    """Look inside a lone folder or zip, if it holds the class and not one student."""
    inner = entries
    while len(work := _possible_work(inner)) == 1 and not recognise(work):
        lone = work[0]
        if isinstance(lone, DiskEntry) and lone.kind == "file":
            with suppress(_NoArchive):
                lone = _open_archive(lone.path, stack)
        if lone.kind != "folder":
            return entries
        inner = _top_level(lone, ours)
    holders = [e for e in work if e.kind == "folder" or ARCHIVE.search(e.name)]
    students = [entry for entry in holders if not ATTEMPT.fullmatch(entry.name)]
    # Zipping a class wraps it in a folder. On disk, two things in a folder are likelier one's own.
    are_many = len(students) > (2 if any(isinstance(e, DiskEntry) for e in entries) else 1)
    is_class = recognise(work) or (are_many and not _is_one_students_work(course, work))
    return inner if is_class else entries


def _possible_work(entries: Sequence[Entry]) -> list[Entry]:
    return [
        entry
        for entry in entries
        if entry.kind != "file" or not NOT_WORK.fullmatch(entry.name) or recognise([entry])
    ]


def _sort_out(entries: list[Entry], canvas_names: Mapping[str, str]) -> Download:
    work = _possible_work(entries)
    lms = recognise(work)
    labels = read_labels(lms, work, canvas_names) if lms else {}
    labelled: dict[tuple[str, str], Labelled] = defaultdict(list)
    plain: dict[str, list[Entry]] = defaultdict(list)
    for entry in work:
        if label := labels.get(entry.name):
            labelled[label.name, label.id].append((label, entry))
        else:
            is_named_file = entry.kind in ("file", "link")
            name = re.sub(r"(\.tar)?\.[A-Za-z7]\w{1,4}$", "", entry.name) if is_named_file else ""
            plain[name or entry.name].append(entry)
    hand_ins = [attempts.plain(name, own) for name, own in plain.items()]
    assignment = _shared_start([name for name, _ in labelled])
    for (name, student_id), own in labelled.items():
        if lms == "Blackboard":
            hand_ins.append(attempts.blackboard(name.removeprefix(assignment), own))
        elif lms == "Canvas":
            hand_ins.append(attempts.canvas(name, student_id, own))
        elif lms == "Brightspace":
            hand_ins.append(attempts.brightspace(name, student_id, own))
        else:
            uploads = [Upload(label.file, entry) for label, entry in own]
            hand_ins.append(HandIn(Student(name, student_id), uploads, lms))
    _doubt_twins(hand_ins)
    hand_ins.sort(key=lambda hand_in: hand_in.student.sort_key)
    taken = {id(entry) for entry in work}
    return Download(lms, hand_ins, sorted(e.name for e in entries if id(e) not in taken))


def _shared_start(owners: list[str]) -> str:
    """The "<assignment>_" that comes before every username."""
    return "".join(os.path.commonprefix(owners).rpartition("_")[:2])


def _doubt_twins(hand_ins: list[HandIn]) -> None:
    """Two rows that may be one student: `ada.zip` and `ada (1).zip`, or one id under two names."""
    keys = [re.sub(r" ?\(\d+\)$| - copy$", "", h.student.id.casefold()) for h in hand_ins]
    counts = Counter(keys)
    for key, hand_in in zip(keys, hand_ins, strict=True):
        if key and counts[key] > 1:
            hand_in.doubts.append("Another submission has this name or id: is it the same student?")
