"""Canvas: `name_[LATE_]id_upload_file`, and its gradebook export."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ....reports.class_rows import Student
from ...intake.entries import Entry
from ...intake.hand_in import HandIn, original_name
from ...intake.unpack import Upload
from ...spreadsheet import Sheet, tidy
from ..adapter import Label, Labelled, Lms
from ..export import Layout, Target
from ..feedback import FeedbackZip, Returning
from .attachments import attachment, rank
from .file_names import only_look_alike, read_canvas_names, readings
from .gradebook import read_gradebook

if TYPE_CHECKING:
    from ...roster import Roster


class Canvas(Lms):
    name = "Canvas"
    has_lasting_ids = True
    marks_late_work = True
    blank_removes_grade = True
    takes_feedback_zip = True

    def read_labels(
        self, entries: Sequence[Entry], names_by_id: Mapping[str, str]
    ) -> dict[str, Label]:
        return read_canvas_names([entry.name for entry in entries], names_by_id)

    def recognises(self, entries: Sequence[Entry]) -> bool:
        if not super().recognises(entries):
            return False
        return not only_look_alike(list(self.read_labels(entries, {}).values()))

    def hand_in(self, student: Student, own: Labelled) -> HandIn:
        """Canvas numbers uploads in order, and renames a file that is uploaded again."""
        versions: dict[str, Labelled] = defaultdict(list)
        for label, entry in sorted(own, key=lambda pair: pair[0].order):
            versions[original_name(label.file)].append((label, entry))
        latest, earlier, remarks = [], [], []
        for original, found in versions.items():
            # With no part.zip before them, part-1.zip and part-2.zip may be parts of one attempt.
            if len(found) > 1 and (
                original.endswith(".py") or found[0][0].file.lower() == original
            ):
                remarks.append(f"{found[-1][0].file} is the latest of {len(found)} uploads of it.")
                earlier += [[Upload(label.file, entry)] for label, entry in found[:-1]]
                found = found[-1:]
            latest += found
        student = replace(student, late=any(label.late for label, _ in latest))
        uploads = [Upload(label.file, entry) for label, entry in latest]
        doubts = [label.doubt for label, _ in latest if label.doubt]
        return HandIn(student, uploads, remarks, doubts, earlier=earlier)

    def is_export(self, header: list[str], first_row: list[str]) -> bool:
        titles = {tidy(cell) for cell in header}
        return {"id", "section"} <= titles and bool(titles & {"student", "lastname"})

    def read_export(self, file: Path, sheet: Sheet, target: Target) -> Layout:
        return read_gradebook(file, sheet, target)

    def find_without_id(self, student: Student, roster: Roster) -> set[int]:
        return roster.find("name", student.name) or roster.find("run together", student.name)

    def feedback_zips(self, returning: Returning) -> list[FeedbackZip]:
        """Canvas takes only the name of a file that the student uploaded, and each adds a comment.

        It shows a group's to every member, so that page has to be true of them all.
        """
        feedback = returning.new_zip()
        for candidate, row in returning.ready:
            uploads = candidate.own.uploads if candidate.own and candidate.lms is self else []
            names = [u.entry.name for u in uploads if any(r.order for r in readings(u.entry.name))]
            usable = [name for name in names if rank(name) is not None]
            if returning.is_private_to_one_member(candidate):
                feedback.leave_out(row, "it may be a group's, whose members' adjustments differ")
            elif usable:
                feedback.add(min(usable, key=lambda name: (rank(name), name)), row)
            else:
                feedback.leave_out(row, "Canvas has no file of theirs that a page can answer")
        return [feedback]

    def feedback_file(self, name: str, page: bytes) -> bytes:
        return attachment(name, page)
