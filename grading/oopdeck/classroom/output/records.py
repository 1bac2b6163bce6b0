"""One student's row, their result file and their feedback page."""

import json
from dataclasses import dataclass, replace
from typing import Any

from ...course import Course
from ...course.stamp import difference
from ...reports.class_rows import Row, graded_row
from ...reports.points import rounded
from ...reports.student_page import feedback_page
from ...result import CUT_SHORT, Problem, Result
from ...submission.label import author_in
from ..candidates import Candidate
from ..decisions.grade import decided
from ..decisions.outdated import work_of
from ..decisions.timing import lateness_of
from ..flags import StaleHold
from ..intake.work import Work, shortened
from ..marks import Marks
from ..name_matching import is_anonymous, may_be, words
from ..running.scheduler import Graded, Ungraded
from .folder import FEEDBACK, RESULTS, OutputFolder

LONGEST_LINE = 120


@dataclass(frozen=True)
class Record:
    row: Row
    result: Result
    code: dict[str, str]
    other_author: str = ""  # if the zip says that it is somebody else's


def make_record(
    course: Course, marks: Marks, candidate: Candidate, stem: str, outcome: Graded | Ungraded | None
) -> Record:
    """`outcome` is None for somebody who handed nothing in."""
    doubts = list(dict.fromkeys([*(outcome.hand_in.doubts if outcome else ()), *candidate.doubts]))
    remarks = [*_whose_work(candidate), *(outcome.hand_in.remarks if outcome else ())]
    decision, holds = candidate.full_decision, candidate.all_holds
    other_author = ""
    if isinstance(outcome, Graded):
        work, result = outcome.work, marks.apply(outcome.result)
        doubts += work.doubts_about(result)
        doubts += _for_review(result, work)
        holds += map(StaleHold, _unknown_choices(outcome))
        other_author = _other_author(candidate, work.label)
        remarks += [*work.remarks, *_other_assignment(work.label, marks)]
        remarks += [f"Of two versions, the instructor chose {path}." for path in decision.use]
        earned = marks.earned(result) if marks.counts_checks else None
        row = graded_row(candidate.student, stem, result, doubts, remarks, earned)
        note = difference(work.label.get("course"), course, marks.stages)
        row = replace(row, course_note=note or "", rivals=work.rivals, rival_code=work.rival_code)
        code = _marked_code(course, marks, work)
    else:
        reason = outcome.reason if outcome else "Nothing was handed in."
        row = Row(candidate.student, stem, (reason, *doubts), tuple(remarks))
        result, code = Result("stages", (), (Problem("", reason),)), {}
    row = decided(row, lateness_of(candidate, marks.late), decision, marks.criterion_points)
    row = replace(
        row,
        doubts=(*holds, *row.doubts),
        holds=tuple(holds),
        key=candidate.key,
        work=work_of(candidate.author),
        staff_note="\n".join(filter(None, [*decision.staff_notes, other_author])),
        real_name=candidate.real_name,
        out_of=marks.max_score,
        is_superseded=candidate.is_superseded,
    )
    return Record(row, result, code, other_author)


def _for_review(result: Result, work: Work) -> list[str]:
    """Each problem that a person must look at, with its line of code."""
    doubts = []
    for problem in result.problems:
        if not problem.needs_review or problem.message == CUT_SHORT:  # the row says that itself
            continue
        doubt = f"{problem.where}: {problem.message}" if problem.where else problem.message
        path, _, number = problem.where.rpartition(":")
        lines = work.code(path.__eq__).get(path, "").split("\n")
        if number.isdecimal() and 0 < int(number) <= len(lines) and lines[int(number) - 1].strip():
            line = lines[int(number) - 1].strip()[:LONGEST_LINE]
            if line not in doubt:
                doubt += f" The line is: {line}"
        doubts.append(" ".join(doubt.split()))
    return list(shortened(doubts))


def _unknown_choices(outcome: Graded) -> list[str]:
    choices = [path for paths in outcome.work.rivals for path in paths]
    advice = f"Choose from: {', '.join(choices)}." if choices else "No two files are rivals."
    holds = [
        f'`use` is "{path}", which is not one of the choices. {advice}'
        for path in outcome.hand_in.chosen
        if path not in choices
    ]
    for paths in outcome.work.rivals:
        if len(both := [path for path in paths if path in outcome.hand_in.chosen]) > 1:
            holds.append(f"`use` names both {both[0]} and {both[1]}. Keep one.")
    return holds


def _other_author(candidate: Candidate, label: dict[str, Any]) -> str:
    """For staff, if the name or the address in the zip is not that of whoever handed it in."""
    author, person = author_in(label), candidate.person
    if candidate.partner or candidate.group or not (author.name or author.email):
        return ""
    names = [candidate.student.name, candidate.name]
    known = [
        alias.casefold() for alias in (candidate.student.id, *(person.aliases if person else ()))
    ]
    if author.email in known or author.email.partition("@")[0] in filter(None, known):
        return ""
    if any(may_be(name, author.name) or may_be(author.name, name) for name in names if words(name)):
        return ""
    if is_anonymous(candidate.name) or not (author.name or any("@" in alias for alias in known)):
        return ""
    says = " ".join(filter(None, [author.name, author.email]))
    return f"The zip says that it is the work of {says}. It counts for whoever handed it in."


def _marked_code(course: Course, marks: Marks, work: Work) -> dict[str, str]:
    """A submission holds every stage, but the pages show only those that the grade rests on."""
    needed = {stage.id for each in marks.stages for stage in (each, *course.foundations(each))}
    others = {stage.id for stage in course.stages} - needed
    return work.code(lambda path: path.partition("/")[0] not in others)


def _whose_work(candidate: Candidate) -> list[str]:
    remarks = (
        [f"Handed in by the group {candidate.group}."]
        if candidate.group and not candidate.partner
        else []
    )
    if candidate.partner:
        remarks.append(f"This is the work that {candidate.author.name} handed in, as a partner.")
    if candidate.partner and candidate.own:
        remarks.append(f"What {candidate.name} handed in is not counted.")
    return remarks


def _other_assignment(label: dict[str, Any], marks: Marks) -> list[str]:
    theirs = str(label.get("assignment") or "")[:60]
    if theirs and marks.assignment and theirs != marks.assignment:
        return [f"It was packed for {theirs}, and is graded for {marks.assignment}."]
    return []


def write_record(folder: OutputFolder, marks: Marks, candidate: Candidate, record: Record) -> None:
    row = record.row
    data = record.result.to_json() | {
        "max_score": marks.max_score,
        **identity(candidate),
        "late": row.student.late,
        "standing": row.standing,
        "note": row.note,
        "assignment": marks.assignment,
        "earned": {task: rounded(n) for task, n in marks.earned(record.result).items()},
        "marks": row.marks,
        "raw": row.raw,
        "steps": [vars(step) for step in row.steps],
        "total": row.total,
        "comment": row.comment,
        "work": row.work,
        "superseded": row.is_superseded,
    }
    folder.write(f"{RESULTS}/{row.stem}.json", json.dumps(data) + "\n")
    folder.write(f"{FEEDBACK}/{row.stem}.html", feedback_page(row, record.result, record.code))


def identity(candidate: Candidate) -> dict[str, Any]:
    """What `gradebook` finds them again by."""
    return {
        "student": candidate.student.name,
        "id": candidate.student.id,
        "name": candidate.name,
        "lms": candidate.lms.name,
        "aliases": _aliases(candidate),
    }


def _aliases(candidate: Candidate) -> list[str]:
    """What the roster knows them by from week to week. Some ids are for one week only."""
    if not candidate.person:
        return []
    aliases = candidate.person.aliases
    logins = {alias.partition("@")[0] for alias in aliases if "@" in alias}  # two may share one
    return [alias for alias in aliases if alias not in logins]
