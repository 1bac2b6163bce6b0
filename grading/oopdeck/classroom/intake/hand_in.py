"""One student's part of a download, and which of their attempts counts."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from ...reports.class_rows import Student
from ...submission.decode import decode
from ...submission.find import PYTHON
from .archives import ARCHIVE, READ_ERRORS
from .canvas_names import Label
from .entries import Entry, Unreadable
from .lms_names import Lms, Receipt, read_receipt
from .unpack import Upload

CLUTTER = re.compile(r"\.[^./].*|__MACOSX|__pycache__|thumbs\.db|desktop\.ini", re.IGNORECASE)
ATTEMPT = re.compile(r"attempt[ _-]?(\d{1,9})(\.zip|\.tar\.gz|\.tgz)?", re.IGNORECASE)
COPY_MARK = r"\s*\(\d{1,2}\)|-\d{1,2}|-[0-9a-f]{8}(-[0-9a-f]+){4}"
Labelled = list[tuple[Label, Entry]]


@dataclass
class HandIn:
    student: Student
    uploads: list[Upload]
    lms: Lms | None = None  # whose id the student's is
    remarks: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    when: datetime | None = None  # of the attempt that counts, if the download says
    earlier: list[list[Upload]] = field(default_factory=list)  # the attempts that do not count


def visible(folder: Entry) -> list[Entry]:
    return [e for e in folder.children() if e.kind == "escape" or not CLUTTER.fullmatch(e.name)]


def plain(name: str, entries: list[Entry]) -> HandIn:
    uploads = [Upload("" if entry.kind == "folder" else entry.name, entry) for entry in entries]
    hand_in = HandIn(Student(name, name), uploads)
    if len(entries) == 1 and entries[0].kind == "folder":
        with suppress(OSError):  # unpacking meets it again, and says so
            inner = visible(entries[0])
            numbers = [int(found[1]) for e in inner if (found := ATTEMPT.fullmatch(e.name))]
            if len(set(numbers)) == len(inner) > 1:
                latest = inner[numbers.index(max(numbers))]
                hand_in.uploads = [Upload(latest.name, latest)]
                hand_in.earlier = [[Upload(e.name, e)] for e in inner if e is not latest]
                hand_in.remarks.append(f"The latest of {len(inner)} attempts: {latest.name}.")
    return hand_in


def canvas(name: str, student_id: str, own: Labelled) -> HandIn:
    """Canvas numbers uploads in order, and renames a file that is uploaded again."""
    versions: dict[str, Labelled] = defaultdict(list)
    for label, entry in sorted(own, key=lambda pair: pair[0].order):
        versions[_original(label.file)].append((label, entry))
    latest, earlier, remarks = [], [], []
    for original, found in versions.items():
        # With no part.zip before them, part-1.zip and part-2.zip may be two parts of one attempt.
        if len(found) > 1 and (original.endswith(".py") or found[0][0].file.lower() == original):
            remarks.append(f"{found[-1][0].file} is the latest of {len(found)} uploads of it.")
            earlier += [[Upload(label.file, entry)] for label, entry in found[:-1]]
            found = found[-1:]
        latest += found
    student = Student(name, student_id, late=any(label.late for label, _ in latest))
    uploads = [Upload(label.file, entry) for label, entry in latest]
    doubts = [label.doubt for label, _ in latest if label.doubt]
    return HandIn(student, uploads, "Canvas", remarks, doubts, earlier=earlier)


def blackboard(username: str, own: Labelled) -> HandIn:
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
    hand_in.when = latest[0][0].when
    hand_in.earlier = [
        [Upload(label.file, entry) for label, entry in own if label.order == time and label.file]
        for time in times[:-1]
    ]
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


def brightspace(name: str, student_id: str, own: Labelled) -> HandIn:
    """Each upload is an attempt. An archive is whole, but loose files add to the earlier ones."""
    hand_in = HandIn(Student(name, student_id), [], "Brightspace")
    attempts: dict[datetime | None, list[Upload]] = defaultdict(list)
    for label, entry in own:
        uploads = [Upload(label.file, entry)]
        if entry.kind == "folder" and len(own) > 1:
            with suppress(OSError):  # unpacking meets it again, and says so
                uploads = [Upload(inner.name, inner) for inner in visible(entry)]
        attempts[label.when] += uploads
    times = sorted(filter(None, attempts), reverse=True)
    if None in attempts:  # in no known order, so all are taken, and any that differ are flagged
        hand_in.uploads = [upload for uploads in attempts.values() for upload in uploads]
        return hand_in
    for position, when in enumerate(times):
        later = {_original(upload.name) for upload in hand_in.uploads}
        hand_in.uploads += [u for u in attempts[when] if _original(u.name) not in later]
        if any(map(_is_whole, attempts[when])):
            hand_in.earlier = [attempts[time] for time in times[position + 1 :]]
            break
    # A note or a picture that is sent afterwards does not make the work late.
    with_code = [when for when in times if any(map(_is_code, attempts[when]))] or times
    hand_in.when = latest = with_code[0]
    if len(with_code) > 1:
        hand_in.remarks.append(f"The latest of {len(with_code)} attempts: {latest:%Y-%m-%d %H:%M}.")
    return hand_in


def _is_whole(upload: Upload) -> bool:
    return bool(ARCHIVE.search(upload.name)) or upload.entry.kind == "folder"


def _is_code(upload: Upload) -> bool:
    return _is_whole(upload) or bool(PYTHON.search(upload.name)) or upload.name.endswith(".ipynb")


def _original(file: str) -> str:
    """The name before a browser or Canvas marked it as a copy."""
    return re.sub(rf"(?:{COPY_MARK})+(?=(\.tar)?\.[^.]*$)", "", file.lower())
