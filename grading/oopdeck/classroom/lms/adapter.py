"""What `grade` asks of an LMS. Each adapter overrides the parts in which its LMS differs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from ...course import Course
from ...reports.class_rows import Student
from ..intake.entries import Entry
from ..intake.hand_in import HandIn
from ..intake.unpack import Upload
from ..spreadsheet import Sheet
from .export import Layout, Target

if TYPE_CHECKING:
    from ..roster import Roster
    from .feedback import FeedbackZip, Returning


@dataclass(frozen=True)
class Label:
    """What an LMS says in the name of one entry of its download."""

    name: str
    id: str
    file: str  # what the student called it; "" for a folder that the LMS made, or its receipt
    late: bool = False
    order: int = 0  # higher is later
    when: datetime | None = None
    doubt: str = ""


Labelled = list[tuple[Label, Entry]]


@dataclass(frozen=True)
class Request:
    """What is known, before a download is read, that helps to read it."""

    course: Course
    names_by_id: Mapping[str, str] = field(default_factory=dict)  # from this LMS's own roster
    assignment: str = ""  # as the marks file names it
    folder: str = ""  # of --folder


@dataclass
class Sorted:
    """A download, by whose work each entry is."""

    hand_ins: list[HandIn]
    unlabelled: list[Entry] = field(default_factory=list)  # such as work that came by email
    remarks: list[str] = field(default_factory=list)


class Lms:
    name = ""  # as the instructor reads it, and as results store it
    has_lasting_ids = False  # whether a student's id is the same for every assignment
    marks_late_work = False  # whether the download says of each upload if it is late
    times_are_in = ""  # the export that has the times of the uploads, if the download has none
    blank_removes_grade = False  # in the file that it imports
    refuses_grades_over_maximum = False
    numbers_groups = False  # whether a group's number may also be a student's
    takes_feedback_zip = False
    takes_feedback_by_roster = False  # whether the roster's ids are enough to name a page

    # The download.

    def read_label(self, entry: Entry) -> Label | None:
        """None if this LMS does not name an entry so."""
        return None

    def read_labels(
        self, entries: Sequence[Entry], names_by_id: Mapping[str, str]
    ) -> dict[str, Label]:
        """By each entry's name."""
        return {entry.name: label for entry in entries if (label := self.read_label(entry))}

    def recognises(self, entries: Sequence[Entry]) -> bool:
        """Whether it named at least half of the entries."""
        labels = self.read_labels(entries, {})
        return bool(labels) and 2 * sum(entry.name in labels for entry in entries) >= len(entries)

    def sort(self, entries: Sequence[Entry], request: Request) -> Sorted:
        labels = self.read_labels(entries, request.names_by_id)
        by_student: dict[Student, Labelled] = defaultdict(list)
        for entry in entries:
            if label := labels.get(entry.name):
                by_student[Student(label.name, label.id)].append((label, entry))
        hand_ins = [self.hand_in(student, own) for student, own in by_student.items()]
        return Sorted(hand_ins, [entry for entry in entries if entry.name not in labels])

    def hand_in(self, student: Student, own: Labelled) -> HandIn:
        """Override it to choose between a student's attempts."""
        return HandIn(student, [Upload(label.file, entry) for label, entry in own])

    # The roster.

    def is_export(self, header: list[str], first_row: list[str]) -> bool:
        return False

    def read_export(self, file: Path, sheet: Sheet, target: Target) -> Layout:
        raise NotImplementedError

    def import_advice(self, layout: Layout) -> list[str]:
        """What the instructor must know to import the filled file."""
        return []

    def find(self, hand_in: HandIn, roster: Roster) -> set[int]:
        """The place of everybody on the roster whose hand-in it may be."""
        if roster.has_ids_of(self):
            return roster.find("id", hand_in.student.id)
        return self.find_without_id(hand_in.student, roster)

    def find_without_id(self, student: Student, roster: Roster) -> set[int]:
        return roster.find("name", student.name)

    def find_group(self, student: Student, roster: Roster) -> set[int]:
        """The places of the members, if the download names a group where a student would be."""
        return set()

    # The feedback.

    def feedback_zips(self, returning: Returning) -> list[FeedbackZip]:
        """The zips to write, with feedback.zip first."""
        feedback = returning.new_zip()
        for _, row in returning.ready:
            feedback.add(f"{row.stem}.html", row)
        return [feedback]

    def feedback_file(self, name: str, page: bytes) -> bytes:
        """What the entry of that name holds, in a zip of feedback."""
        return page
