"""Brightspace: `id-number - Name - time`, and its grade export."""

import re
from collections import defaultdict
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from ...errors import OopdeckError
from ...reports.class_rows import Student
from ...submission.find import PYTHON
from ..intake.archives import ARCHIVE
from ..intake.entries import Entry
from ..intake.hand_in import HandIn, original_name, visible
from ..intake.unpack import Upload
from ..spreadsheet import Sheet, tidy
from ..times import read_time
from . import export
from .adapter import Label, Labelled, Lms
from .export import NEW_COLUMN, Layout, Target, position
from .feedback import PAGE, FeedbackZip, Returning

FILE_NAME = re.compile(r"(?P<id>\d+)-\d+ ?- (?P<rest>.+)")
COLUMN = re.compile(r"(?i) Points Grade(?: <Numeric MaxPoints:(?P<points>[\d.,]+).*)?$")
LAST_COLUMN = "end-of-line indicator"


class Brightspace(Lms):
    name = "Brightspace"
    has_lasting_ids = True
    takes_feedback_zip = True

    def read_label(self, entry: Entry) -> Label | None:
        """After the ids come the name, the time and the file. A site may add a student number."""
        if not (found := FILE_NAME.fullmatch(entry.name)):
            return None
        name, *parts = re.split(r" ?- ", found["rest"])
        if name.isdecimal() and parts:
            name, *parts = parts
        if entry.kind != "folder" and not parts:
            return None
        before_file = parts if entry.kind == "folder" else parts[:-1]
        for n, part in enumerate(before_file):
            if when := read_time(part):
                more = [part for part in parts[:n] if not re.search(r"\d", part)]  # after a dash
                file = " - ".join(parts[n + 1 :])
                return Label(" - ".join([name, *more]), found["id"], file, when=when)
        return Label(name, found["id"], " - ".join(parts[len(before_file) :]))

    def hand_in(self, student: Student, own: Labelled) -> HandIn:
        """Each upload is an attempt. An archive is whole, but loose files add to earlier ones."""
        attempts: dict[datetime | None, list[Upload]] = defaultdict(list)
        for label, entry in own:
            uploads = [Upload(label.file, entry)]
            if entry.kind == "folder" and len(own) > 1:
                with suppress(OSError):  # unpacking meets it again, and says so
                    uploads = [Upload(inner.name, inner) for inner in visible(entry)]
            attempts[label.when] += uploads
        last = max(own, key=lambda pair: (pair[0].when or datetime.min, pair[1].name))
        hand_in = HandIn(student, [], folder=_start_of_name(*last))
        if None in attempts:  # in no known order, so all are taken, and any that differ are flagged
            hand_in.uploads = [upload for uploads in attempts.values() for upload in uploads]
            return hand_in
        times = sorted(filter(None, attempts), reverse=True)
        for n, when in enumerate(times):
            later = {original_name(upload.name) for upload in hand_in.uploads}
            hand_in.uploads += [u for u in attempts[when] if original_name(u.name) not in later]
            if any(map(_is_whole, attempts[when])):
                hand_in.earlier = [attempts[time] for time in times[n + 1 :]]
                break
        # A note or a picture that is sent afterwards does not make the work late.
        with_code = [when for when in times if any(map(_is_code, attempts[when]))] or times
        hand_in.when = with_code[0]
        if len(with_code) > 1:
            latest = f"{hand_in.when:%Y-%m-%d %H:%M}"
            hand_in.remarks.append(f"The latest of {len(with_code)} attempts: {latest}.")
        return hand_in

    def is_export(self, header: list[str], first_row: list[str]) -> bool:
        return len(header) > 2 and LAST_COLUMN in map(tidy, header)

    def read_export(self, file: Path, sheet: Sheet, target: Target) -> Layout:
        if position(sheet, "last name") is None:
            raise OopdeckError(
                f"{file} has no names, which are all that Brightspace's download shares with it. "
                "Export it again, with Last Name and First Name."
            )
        scores = [n for n, title in enumerate(sheet.header) if COLUMN.search(title)]
        column = export.choose_column(file, sheet, target, scores, sheet.rows)
        is_new = column is None
        if column is None:
            title = f"{NEW_COLUMN} Points Grade <Numeric MaxPoints:{target.max_score}>"
            column = export.add_column(sheet, title, before=position(sheet, LAST_COLUMN))
        found = COLUMN.search(sheet.header[column])
        out_of = export.read_maximum(file, (found and found["points"]) or "")
        people = [export.read_person(sheet, row, "", out_of) for row in sheet.rows]
        return Layout([sheet.header], people, column, is_new)

    def feedback_zips(self, returning: Returning) -> list[FeedbackZip]:
        """Add Feedback Files finds the student by the download's own name for their upload."""
        feedback = returning.new_zip()
        for candidate, row in returning.ready:
            if not (candidate.own and candidate.own.folder):
                feedback.leave_out(row, "they have no upload in Brightspace")
            elif returning.is_private_to_one_member(candidate):
                feedback.leave_out(row, "it may be a group's, whose members' adjustments differ")
            else:
                feedback.add(candidate.own.folder + PAGE, row)
        return [feedback]


def _start_of_name(label: Label, entry: Entry) -> str:
    """What comes before the name of the student's own file."""
    if entry.kind == "folder":
        return f"{entry.name}/"
    return re.sub(r" ?- ", " - ", entry.name).removesuffix(label.file)


def _is_whole(upload: Upload) -> bool:
    return bool(ARCHIVE.search(upload.name)) or upload.entry.kind == "folder"


def _is_code(upload: Upload) -> bool:
    return _is_whole(upload) or bool(PYTHON.search(upload.name)) or upload.name.endswith(".ipynb")
