"""Blackboard: `assignment_username_attempt_time_file`, and its offline gradebook."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from ...course.decoding import to_text
from ...reports.class_rows import Student
from ..intake.archives import READ_ERRORS
from ..intake.entries import Entry, Unreadable
from ..intake.hand_in import HandIn
from ..intake.unpack import Upload
from ..spreadsheet import Sheet, plain_id, tidy
from . import export
from .adapter import Label, Labelled, Lms
from .export import Layout, Person, Target, position

if TYPE_CHECKING:
    from ..roster import Roster

# The word before the time is "attempt", in the site's language.
FILE_NAME = re.compile(
    r"(?P<owner>.+?_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))"
)
# "Games [Total Pts: 28 Score] |4412". A column that Blackboard works out says "up to 28".
COLUMN = re.compile(r"\[[^\]:]+: *(?P<points>\d[\d.,]*) *(?P<kind>[^\]]*)\] *(\|\d+)?$")
NOT_POINTS = ("text", "letter", "percentage", "complete/incomplete")


class Blackboard(Lms):
    name = "Blackboard"
    has_lasting_ids = True

    def read_label(self, entry: Entry) -> Label | None:
        if not (found := FILE_NAME.fullmatch(entry.name)):
            return None
        order, when = int(found["time"].replace("-", "")), None
        with suppress(ValueError):
            when = datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S")
        return Label(found["owner"], found["owner"], found["file"] or "", order=order, when=when)

    def read_labels(
        self, entries: Sequence[Entry], names_by_id: Mapping[str, str]
    ) -> dict[str, Label]:
        """Both may hold underscores, so the assignment is the start that every name shares."""
        labels = super().read_labels(entries, names_by_id)
        shared = os.path.commonprefix([label.id for label in labels.values()])
        start = shared.rfind("_") + 1
        return {
            name: replace(label, name=label.id[start:], id=label.id[start:])
            for name, label in labels.items()
        }

    def hand_in(self, student: Student, own: Labelled) -> HandIn:
        """The latest attempt counts, whole."""
        times = sorted({label.order for label, _ in own})
        latest = [(label, entry) for label, entry in own if label.order == times[-1]]
        receipts = (_read_receipt(entry) for label, entry in latest if not label.file)
        receipt = next(filter(None, receipts), _Receipt(student, {}))
        uploads = [
            Upload(receipt.original_names.get(entry.name, label.file), entry)
            for label, entry in latest
            if label.file
        ]
        hand_in = HandIn(receipt.student, uploads, when=latest[0][0].when)
        for time in times[:-1]:
            attempt = [(label, entry) for label, entry in own if label.order == time]
            hand_in.earlier.append([Upload(label.file, e) for label, e in attempt if label.file])
        if len(times) > 1:
            when = re.sub(r"(....)(..)(..)(..)(..)..", r"\1-\2-\3 \4:\5", str(times[-1]))
            hand_in.remarks.append(f"The latest of {len(times)} attempts: {when}.")
        return hand_in

    def is_export(self, header: list[str], first_row: list[str]) -> bool:
        titles = {tidy(cell) for cell in header}
        has_grades = len(header) > 3 and any(re.search(r"\] ?\|\d+$", title) for title in titles)
        return has_grades or {"last name", "username"} <= titles

    def read_export(self, file: Path, sheet: Sheet, target: Target) -> Layout:
        found = {n: hit for n, title in enumerate(sheet.header) if (hit := COLUMN.search(title))}
        choices = [n for n, hit in found.items() if tidy(hit["kind"]) not in NOT_POINTS]
        if target.column and not choices:
            others = [n for n, title in enumerate(sheet.header) if n > 2 and "[" not in title]
            choices = [n for n in others if tidy(sheet.header[n]) not in export.ALIASES]
        chosen = export.choose_column(file, sheet, target, choices, sheet.rows)
        column = export.add_column(sheet) if chosen is None else chosen
        out_of = export.read_maximum(file, found[column]["points"]) if column in found else None
        layout = Layout([sheet.header], [], column, is_new_column=chosen is None)
        layout.comments = position(sheet, "feedback to learner", "feedback to user")
        usernames = position(sheet, "username")
        for row in sheet.rows:
            if usernames is None:  # translated: it starts with surname, first name and username
                username = plain_id(row[2])
                person = Person(row, f"{row[1]} {row[0]}", username, (username,), out_of)
                layout.students_columns = (0, 1)
            else:
                person = export.read_person(sheet, row, plain_id(row[usernames]), out_of)
            layout.people.append(person)
        return layout

    def import_advice(self, layout: Layout) -> list[str]:
        if not layout.is_new_column:
            return []
        return [
            "Blackboard makes a new column a text column, out of 0 points. After the upload, edit "
            "it: set its display to Score, and its points possible."
        ]

    def find_without_id(self, student: Student, roster: Roster) -> set[int]:
        return roster.find("alias", student.id) or roster.find("name", student.name)


@dataclass(frozen=True)
class _Receipt:
    """The text file that Blackboard adds to each attempt."""

    student: Student
    original_names: dict[str, str]  # by the name in the download, which may be mangled


def _read_receipt(entry: Entry) -> _Receipt | None:
    """Go by its shape, since its words are in the site's language."""
    if entry.kind != "file":
        return None
    try:
        with entry.open() as stream:
            text = to_text(stream.read(100_000))
    except (Unreadable, *READ_ERRORS):
        return None
    heading = re.match(r"[^:\n]+: *(.+) \(([^()\n]+)\)\s*$", text.partition("\n")[0])
    if not heading:
        return None
    files = re.findall(r"(?m)^\t[^:\n]+: ([^\r\n]+)\r?\n\t[^:\n]+: ([^\r\n]+)", text)
    names = {stored: original for original, stored in files}
    return _Receipt(Student(heading[1].strip(), heading[2]), names)
