"""One student's row, their result file and their feedback page."""

import json
from dataclasses import dataclass, replace
from typing import Any

from ...course import Course
from ...course.stamp import difference
from ...reports.class_rows import Row, graded_row
from ...reports.student_page import feedback_page
from ...result import Problem, Result
from ..decisions.grade import decided
from ..intake.work import Work
from ..marks import Marks
from ..running.marking import Marked, Unmarked
from ..students import Seat
from .folder import FEEDBACK, RESULTS, OutputFolder


@dataclass(frozen=True)
class Record:
    row: Row
    result: Result
    code: dict[str, str]


def make_record(
    course: Course, marks: Marks, seat: Seat, stem: str, outcome: Marked | Unmarked | None
) -> Record:
    """`outcome` is None for somebody who handed nothing in."""
    doubts = [*(outcome.hand_in.doubts if outcome else ()), *seat.doubts]
    remarks = [*_whose_work(seat), *(outcome.hand_in.remarks if outcome else ())]
    if isinstance(outcome, Marked):
        work, result = outcome.work, marks.apply(outcome.result)
        doubts += work.doubts_about(result)
        remarks += [*work.remarks, *_other_assignment(work.label, marks)]
        earned = marks.earned(result) if marks.credit == "checks" else None
        row = graded_row(seat.student, stem, result, doubts, remarks, earned)
        note = difference(work.label.get("course"), course, marks.stages)
        row = replace(row, course_note=note or "")
        code = _marked_code(course, marks, work)
    else:
        reason = outcome.reason if outcome else "Nothing was handed in."
        row = Row(seat.student, stem, (reason, *doubts), tuple(remarks))
        result, code = Result("stages", (), (Problem("", reason),)), {}
    decision = seat.full_decision
    lateness = marks.late.judge(*seat.timing, decision.extension)
    row = decided(row, lateness, decision)
    row = replace(
        row, real_name=seat.real_name, out_of=marks.max_score, is_superseded=seat.is_superseded
    )
    return Record(row, result, code)


def _marked_code(course: Course, marks: Marks, work: Work) -> dict[str, str]:
    """A submission holds every stage, but the pages show only those that the grade rests on."""
    needed = {stage.id for each in marks.stages for stage in (each, *course.foundations(each))}
    others = {stage.id for stage in course.stages} - needed
    return work.code(lambda path: path.partition("/")[0] not in others)


def _whose_work(seat: Seat) -> list[str]:
    remarks = [f"Handed in by the group {seat.group}."] if seat.group and not seat.partner else []
    if seat.partner:
        remarks.append(f"This is the work that {seat.author.name} handed in, as a partner.")
    if seat.partner and seat.own:
        remarks.append(f"What {seat.name} handed in is not counted.")
    return remarks


def _other_assignment(label: dict[str, Any], marks: Marks) -> list[str]:
    theirs = str(label.get("assignment") or "")[:60]
    is_other = theirs and marks.assignment and theirs != marks.assignment
    return [f"It was packed for {theirs}, and is graded for {marks.assignment}."] * bool(is_other)


def write_record(folder: OutputFolder, marks: Marks, seat: Seat, record: Record) -> None:
    row = record.row
    data = record.result.to_json() | {
        "max_score": marks.max_score,
        **identity(seat),
        "late": row.student.late,
        "standing": row.standing,
        "note": row.note,
        "assignment": marks.assignment,
        "earned": marks.earned(record.result),
        "raw": row.raw,
        "steps": [vars(step) for step in row.steps],
        "total": row.total,
        "comment": row.comment,
        "superseded": row.is_superseded,
    }
    folder.write(f"{RESULTS}/{row.stem}.json", json.dumps(data) + "\n")
    folder.write(f"{FEEDBACK}/{row.stem}.html", feedback_page(row, record.result, record.code))


def identity(seat: Seat) -> dict[str, Any]:
    """What `gradebook` finds them again by."""
    return {
        "student": seat.student.name,
        "id": seat.student.id,
        "name": seat.name,
        "lms": seat.lms or "",
        "aliases": _aliases(seat),
    }


def _aliases(seat: Seat) -> list[str]:
    """What the roster knows them by from week to week. Moodle's number is for one week only."""
    if not seat.person:
        return []
    aliases = seat.person.aliases
    logins = {alias.partition("@")[0] for alias in aliases if "@" in alias}  # two may share one
    return [alias for alias in aliases if alias not in logins]
