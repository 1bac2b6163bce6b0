"""Sorts a download into one hand-in for each student."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from ..course import Course
from ..errors import OopdeckError
from .intake.archives import ARCHIVE, READ_ERRORS, open_archive
from .intake.entries import DiskEntry, Entry
from .intake.hand_in import CLUTTER, HandIn, visible
from .lms import FOLDERS, Lms, recognise
from .lms.adapter import Request, Sorted
from .lms.folders import ATTEMPT, BROWSER_COPY, one_student
from .output.folder import FEEDBACK, is_output_folder
from .roster import Roster

NOT_WORK = re.compile(r"index\.html?|readme(\.\w+)?|.*\.(csv|tsv|xlsx?|toml|ya?ml)", re.IGNORECASE)
CODE = re.compile(r"\.(py|ipynb)$", re.IGNORECASE)
TWINS = "Another submission has this name or id: is it the same student?"


@dataclass(frozen=True)
class Download:
    lms: Lms
    labelled: list[HandIn]  # by that LMS
    others: list[HandIn]  # folders, zips and loose files
    passed_over: list[str] = field(default_factory=list)  # files that are nobody's work
    remarks: list[str] = field(default_factory=list)

    @cached_property
    def hand_ins(self) -> list[HandIn]:
        return sorted(self.labelled + self.others, key=lambda hand_in: hand_in.student.sort_key)

    def lms_of(self, hand_in: HandIn) -> Lms:
        return FOLDERS if hand_in in self.others else self.lms


@contextmanager
def open_download(
    course: Course,
    source: Path,
    ours: Collection[Path] = (),
    roster: Roster | None = None,
    assignment: str = "",
    folder_name: str = "",
) -> Iterator[Download]:
    """`ours` are the instructor's own files and folders, which may lie among the students'.

    The roster settles a name that reads two ways. `folder_name`, or else `assignment`, chooses
    among the assignments of a download that has several.
    """
    if not source.exists():
        raise OopdeckError(f"{source} does not exist. Give the download, or a folder of students.")
    whole = DiskEntry(source.resolve())
    with ExitStack() as stack:
        if source.is_dir():
            entries = _top_level(whole, ours)
        else:
            entries = (
                [] if CODE.search(source.name) else _top_level(_open_archive(source, stack), ours)
            )
        if (source.is_file() and CODE.search(source.name)) or _is_one_students_work(
            course, entries
        ):
            yield _sort_out([whole], Request(course), roster, is_one_student=True)
            return
        request = Request(course, assignment=assignment, folder=folder_name)
        download = _sort_out(_unwrapped(course, entries, ours, stack), request, roster)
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
    if not inner.is_relative_to(source.resolve()):
        return
    for hand_in in download.hand_ins:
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
    are_attempts = len(entries) > 1 and all(ATTEMPT.fullmatch(entry.name) for entry in entries)
    code = [e for e in entries if e.kind != "file" or CODE.search(e.name) or ARCHIVE.search(e.name)]
    is_mostly_loose = 2 * loose > len(code) > 0
    return (has_stages or are_attempts or is_mostly_loose) and not recognise(entries)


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
    has_names = sum(" - " in entry.name for entry in work if CODE.search(entry.name)) > 1
    is_class = recognise(work) or (
        (are_many or has_names) and not _is_one_students_work(course, work)
    )
    return inner if is_class else entries


def _possible_work(entries: Sequence[Entry]) -> list[Entry]:
    return [
        entry
        for entry in entries
        if entry.kind != "file" or not NOT_WORK.fullmatch(entry.name) or recognise([entry])
    ]


def _sort_out(
    entries: list[Entry], request: Request, roster: Roster | None, is_one_student: bool = False
) -> Download:
    work = _possible_work(entries)
    lms = recognise(work)
    if is_one_student and not (lms and lms.read_labels(work, {})):
        return Download(FOLDERS, [], [one_student(entries[0])])
    if lms and roster and roster.has_ids_of(lms):
        request = replace(request, names_by_id={p.id: p.name for p in roster.people if p.id})
    found = lms.sort(work, request) if lms else Sorted([], work)
    others = FOLDERS.sort(found.unlabelled, request).hand_ins
    _doubt_twins(found.hand_ins + others)
    taken = {id(entry) for entry in work}
    passed_over = sorted(entry.name for entry in entries if id(entry) not in taken)
    return Download(lms or FOLDERS, found.hand_ins, others, passed_over, found.remarks)


def _doubt_twins(hand_ins: list[HandIn]) -> None:
    """Two rows that may be one student: `ada.zip` and `ada (1).zip`, or one id under two names."""
    keys = [BROWSER_COPY.sub("", hand_in.student.id.casefold()) for hand_in in hand_ins]
    counts = Counter(keys)
    for key, hand_in in zip(keys, hand_ins, strict=True):
        if key and counts[key] > 1:
            hand_in.doubts.append(TWINS)
