"""Sorts a download into one hand-in for each student, and settles which attempt counts."""

import os
import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from ...course import Course
from ...errors import OopdeckError
from ...reports.class_rows import Student
from ...submission.decode import decode
from ..output.folder import is_output_folder
from .entries import DiskEntry, Entry, Unreadable, ZipEntry
from .lms_names import READERS, Label, Lms, Receipt, read_receipt, recognise
from .unpack import READ_ERRORS, Upload

CLUTTER = re.compile(r"\.[^./].*|__MACOSX|__pycache__|thumbs\.db|desktop\.ini", re.IGNORECASE)
NOT_WORK = re.compile(r"index\.html?|readme(\.\w+)?|.*\.(csv|tsv|xlsx?|toml|ya?ml)", re.IGNORECASE)
ATTEMPT = re.compile(r"attempt[ _-]?(\d{1,9})(\.zip)?", re.IGNORECASE)
Labelled = list[tuple[Label, Entry]]


@dataclass
class HandIn:
    student: Student
    uploads: list[Upload]
    lms: Lms | None = None  # whose id the student's is
    remarks: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Download:
    lms: Lms | None
    hand_ins: list[HandIn]
    passed_over: list[str]  # files that are nobody's work


@contextmanager
def open_download(course: Course, source: Path, ours: Collection[Path] = ()) -> Iterator[Download]:
    """`ours` are the instructor's own files and folders, which may lie among the students'."""
    if not source.exists():
        raise OopdeckError(f"{source} does not exist. Give the download, or a folder of students.")
    with ExitStack() as stack:
        if source.is_dir():
            entries = _top_level(DiskEntry(source.resolve()), ours)
        else:
            entries = _top_level(_open_zip(source, stack), ours)
        if _is_one_students_work(course, entries):
            raise OopdeckError(
                f"{source} holds one student's work, not a class. Give the folder that holds "
                "every student's, or grade this one with: oopdeck check --all --code FOLDER"
            )
        download = _sort_out(_unwrapped(course, entries, ours, stack))
        if not download.hand_ins:
            raise OopdeckError(f"{source} holds no submissions: no folders, zips or Python files.")
        yield download


def _open_zip(file: Path, stack: ExitStack) -> Entry:
    try:
        return ZipEntry.root(stack.enter_context(zipfile.ZipFile(file)))
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise OopdeckError(
            f"{file} is not a folder or a whole zip. If it is a download, fetch it again."
        ) from error


def _top_level(folder: Entry, ours: Collection[Path]) -> list[Entry]:
    return [
        entry
        for entry in folder.children()
        if (entry.kind == "escape" or not CLUTTER.fullmatch(entry.name))
        and not (isinstance(entry, DiskEntry) and _is_ours(entry.path, ours))
    ]


def _is_ours(path: Path, ours: Collection[Path]) -> bool:
    if path in ours or is_output_folder(path):
        return True
    leads_to_ours = any(path in own.parents for own in ours)
    return leads_to_ours and all(_is_ours(inner, ours) for inner in path.iterdir())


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
        if isinstance(lone, DiskEntry) and lone.kind == "file" and zipfile.is_zipfile(lone.path):
            with suppress(OopdeckError):
                lone = _open_zip(lone.path, stack)
        if lone.kind != "folder":
            return entries
        inner = _top_level(lone, ours)
    holders = [e for e in work if e.kind == "folder" or e.name.lower().endswith(".zip")]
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


def _sort_out(entries: list[Entry]) -> Download:
    work = _possible_work(entries)
    lms = recognise(work)
    labelled: dict[tuple[str, str], Labelled] = defaultdict(list)
    plain: dict[str, list[Entry]] = defaultdict(list)
    for entry in work:
        if label := lms and READERS[lms](entry):
            labelled[label.name, label.id].append((label, entry))
        else:
            is_named_file = entry.kind in ("file", "link")
            name = re.sub(r"(\.tar)?\.[A-Za-z7]\w{1,4}$", "", entry.name) if is_named_file else ""
            plain[name or entry.name].append(entry)
    hand_ins = [_plain(name, own) for name, own in plain.items()]
    assignment = _shared_start([name for name, _ in labelled])
    for (name, student_id), own in labelled.items():
        if lms == "Blackboard":
            hand_ins.append(_blackboard(name.removeprefix(assignment), own))
        elif lms == "Canvas":
            hand_ins.append(_canvas(name, student_id, own))
        else:
            uploads = [Upload(label.file, entry) for label, entry in own]
            hand_ins.append(HandIn(Student(name, student_id), uploads, lms))
    _doubt_twins(hand_ins)
    hand_ins.sort(key=lambda hand_in: hand_in.student.sort_key)
    taken = {id(entry) for entry in work}
    return Download(lms, hand_ins, sorted(e.name for e in entries if id(e) not in taken))


def _plain(name: str, entries: list[Entry]) -> HandIn:
    uploads = [Upload("" if entry.kind == "folder" else entry.name, entry) for entry in entries]
    hand_in = HandIn(Student(name, name), uploads)
    if len(entries) == 1 and entries[0].kind == "folder":
        with suppress(OSError):  # unpacking meets it again, and says so
            inner = _top_level(entries[0], ())
            numbers = [int(found[1]) for e in inner if (found := ATTEMPT.fullmatch(e.name))]
            if len(set(numbers)) == len(inner) > 1:
                latest = inner[numbers.index(max(numbers))]
                hand_in.uploads = [Upload(latest.name, latest)]
                hand_in.remarks.append(f"The latest of {len(inner)} attempts: {latest.name}.")
    return hand_in


def _canvas(name: str, student_id: str, own: Labelled) -> HandIn:
    """Canvas numbers uploads in order, and renames a file that is uploaded again."""
    versions: dict[str, Labelled] = defaultdict(list)
    for label, entry in sorted(own, key=lambda pair: pair[0].order):
        stem, dot, extension = label.file.lower().rpartition(".")
        stem = re.sub(r"(\s*\(\d{1,2}\)|-\d{1,2}|-[0-9a-f]{8}(-[0-9a-f]+){4})+$", "", stem)
        versions[stem + dot + extension].append((label, entry))
    latest, remarks = [], []
    for original, found in versions.items():
        # With no part.zip before them, part-1.zip and part-2.zip may be two parts of one attempt.
        if len(found) > 1 and (original.endswith(".py") or found[0][0].file.lower() == original):
            remarks.append(f"{found[-1][0].file} is the latest of {len(found)} uploads of it.")
            found = found[-1:]
        latest += found
    student = Student(name, student_id, late=any(label.late for label, _ in latest))
    return HandIn(student, [Upload(label.file, e) for label, e in latest], "Canvas", remarks)


def _blackboard(username: str, own: Labelled) -> HandIn:
    times = sorted({label.order for label, _ in own})
    latest = [(label, entry) for label, entry in own if label.order == times[-1]]
    receipts = (_receipt(entry) for label, entry in latest if not label.file)
    receipt = next(filter(None, receipts), Receipt(username, username, {}))
    uploads = [
        Upload(receipt.original_names.get(entry.name, label.file), entry)
        for label, entry in latest
        if label.file
    ]
    hand_in = HandIn(Student(receipt.name, receipt.username), uploads, "Blackboard")
    if len(times) > 1:
        when = re.sub(r"(....)(..)(..)(..)(..)..", r"\1-\2-\3 \4:\5", str(times[-1]))
        hand_in.remarks.append(f"The latest of {len(times)} attempts: {when}.")
    return hand_in


def _receipt(entry: Entry) -> Receipt | None:
    with suppress(Unreadable, *READ_ERRORS):
        if entry.kind == "file":
            with entry.open() as stream:
                return read_receipt(decode(stream.read(100_000))[0])
    return None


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
