"""Moodle: `Name_id_assignsubmission_file`, its grading worksheet and its gradebook export."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING

from ....reports.class_rows import Student
from ...intake.entries import Entry
from ...intake.hand_in import HandIn
from ...name_matching import ANONYMOUS, may_be
from ...spreadsheet import Sheet, tidy
from ..adapter import Label, Lms
from ..export import Layout, Target
from ..feedback import FeedbackZip, Returning
from .feedback import MoodleFeedback
from .worksheet import PARTICIPANT, read_gradebook, read_worksheet

if TYPE_CHECKING:
    from ...roster import Roster

FILE_NAME = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
BARE_FOLDER = re.compile(rf"(?P<name>[^_]+ [^_]+|{ANONYMOUS})_(?P<id>\d+)_?(?P<file>)")


class Moodle(Lms):
    name = "Moodle"
    times_are_in = "worksheet"
    refuses_grades_over_maximum = True
    takes_feedback_zip = True
    takes_feedback_by_roster = True
    numbers_groups = True

    def read_label(self, entry: Entry) -> Label | None:
        found = FILE_NAME.fullmatch(entry.name)
        if not found and entry.kind == "folder":
            found = BARE_FOLDER.fullmatch(entry.name)
        return Label(found["name"], found["id"] or "", found["file"]) if found else None

    def is_export(self, header: list[str], first_row: list[str]) -> bool:
        if _is_gradebook(header) or (len(header) > 2 and "identifier" in map(tidy, header)):
            return True
        is_translated = len(header) > 5 and all(re.fullmatch(r"\D+", cell) for cell in header)
        return bool(is_translated and first_row and PARTICIPANT.fullmatch(first_row[0].strip()))

    def read_export(self, file: Path, sheet: Sheet, target: Target) -> Layout:
        if _is_gradebook(sheet.header):
            return read_gradebook(file, sheet, target)
        return read_worksheet(file, sheet, target)

    def import_advice(self, layout: Layout) -> list[str]:
        if not any(person.id for person in layout.people):
            return []
        return [
            'To import this worksheet a second time, tick "Allow updating records that have been '
            'modified more recently", or Moodle skips every grade that the first import set.'
        ]

    def find(self, hand_in: HandIn, roster: Roster) -> set[int]:
        """It numbers groups and students alike, so the name must agree too."""
        found, name = super().find(hand_in, roster), hand_in.student.name
        if not roster.has_ids_of(self) or roster.layout.is_blind(name):
            return found
        listed = {place: roster.people[place].name for place in found}
        if not (any(listed.values()) or roster.layout.has_groups):
            return found
        return {place for place in found if may_be(name, listed[place])}

    def find_group(self, student: Student, roster: Roster) -> set[int]:
        return roster.find("group", student.name)

    def feedback_zips(self, returning: Returning) -> list[FeedbackZip]:
        return MoodleFeedback(self, returning).zips()


def _is_gradebook(header: list[str]) -> bool:
    titles = {tidy(cell) for cell in header}
    is_foreign = any(re.search(r"\|\d+$", title) for title in titles)  # another LMS's column ids
    return (
        {"first name", "email address"} <= titles and not is_foreign and "identifier" not in titles
    )
