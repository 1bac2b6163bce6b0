"""One student's part of a download."""

import re
from dataclasses import dataclass, field
from datetime import datetime

from ...reports.class_rows import Student
from ...submission.label import Author
from .entries import Entry
from .unpack import Upload

CLUTTER = re.compile(r"\.[^./].*|__MACOSX|__pycache__|thumbs\.db|desktop\.ini", re.IGNORECASE)
COPY_MARK = r"\s*\(\d{1,2}\)|-\d{1,2}|-[0-9a-f]{8}(-[0-9a-f]+){4}"


@dataclass(eq=False)
class HandIn:
    student: Student
    uploads: list[Upload]
    remarks: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    when: datetime | None = None  # of the attempt that counts, if the download says
    earlier: list[list[Upload]] = field(default_factory=list)  # the attempts that do not count
    folder: str = ""  # the download's own name for the attempt that counts, if an LMS needs it
    author: Author = field(default_factory=Author)  # by the zip's own word, if no LMS names them
    chosen: tuple[str, ...] = ()  # of rival files, those that the instructor said to use
    fingerprint: str = ""  # once it is known

    @property
    def is_named_by_its_zip(self) -> bool:
        return self.student.name == self.author.name


def visible(folder: Entry) -> list[Entry]:
    return [e for e in folder.children() if e.kind == "escape" or not CLUTTER.fullmatch(e.name)]


def original_name(file: str) -> str:
    """The name, in lower case, before a browser or an LMS marked it as a copy."""
    return re.sub(rf"(?:{COPY_MARK})+(?=(\.tar)?\.[^.]*$)", "", file.lower())


def latest_attempt(student: Student, attempts: dict[int, Entry]) -> HandIn:
    """Of attempts that are numbered, the highest counts."""
    *earlier, latest = (attempts[number] for number in sorted(attempts))
    hand_in = HandIn(student, [Upload(latest.name, latest)])
    if earlier:
        hand_in.earlier = [[Upload(entry.name, entry)] for entry in earlier]
        hand_in.remarks.append(f"The latest of {len(attempts)} attempts: {latest.name}.")
    return hand_in
