"""What the report's desk needs to know of a class. templates/script/data.js describes it."""

import hashlib
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ...reports.class_page import Desk
from ...reports.class_rows import Row
from ...reports.pages import without_commands
from ...reports.points import rounded
from ..candidates import Candidate
from ..class_list import ClassList
from ..decisions.adjustments import Adjustment
from ..decisions.grade import Decision
from ..decisions.outdated import work_of
from ..decisions.timing import lateness_of
from ..flags import FileFlag, LateFlag, PartnerHold, StaleHold
from ..marks import Marks

MOST_DAYS = 21  # that are offered, as lateness or as an extension
KINDS: dict[type[str], str] = {LateFlag: "late", FileFlag: "file"}


def make_desk(marks: Marks, listed: ClassList, rows: Sequence[Row]) -> Desk:
    absent = [
        Row(each.student, f"~{number}", key=each.key, staff_note=_notes(each))
        for number, each in enumerate(listed.absent, 1)
    ]
    candidates = [*listed.present, *listed.absent]
    penalties = _Penalties(marks, candidates)
    tokens = _tokens(marks, candidates)
    by_person = defaultdict(list)
    for candidate in candidates:
        by_person[id(candidate.person or candidate)].append(candidate)
    students = []
    for candidate, row in zip(candidates, [*rows, *absent], strict=True):
        twins = by_person[id(candidate.person or candidate)]
        student = {
            "stem": row.stem,
            "key": candidate.key,
            "token": tokens[candidate],
            "name": row.name,
            "id": row.student.id,
            "work": work_of(candidate),
            "raw": row.raw,
            "timing": penalties.timing_of(candidate),
        }
        optional = {
            "late": _lateness_in_words(marks, candidate),
            "aliases": candidate.person and candidate.person.aliases,
            "section": candidate.person and candidate.person.section,
            "flags": list(_flags(row)),
            "rivals": row.rivals,
            "twins": [tokens[twin] for twin in twins if twin is not candidate],
            "misconceptions": list(row.misconceptions),
            "note": row.staff_note.removeprefix(_notes(candidate)).strip(),
            "decisions": _decisions(candidate, row, tokens),
        }
        students.append(student | {name: value for name, value in optional.items() if value})
    data = {
        "assignment": marks.assignment,
        "checkPoints": marks.check_points,
        "maximum": marks.max_score,
        "criteria": [vars(criterion) for criterion in marks.criteria],
        "extensions": list(map(_as_cell, penalties.extensions)),
        "byDays": penalties.by_days(),
        "timings": list(penalties.timings),
        "students": students,
    }
    return Desk(data, absent)


class _Penalties:
    """What each choice of days late and of extension costs, so that the desk needs no policy."""

    def __init__(self, marks: Marks, candidates: Sequence[Candidate]) -> None:
        self._policy = marks.late
        days: set[float] = set(range(MOST_DAYS + 1))
        for candidate in candidates:
            for row in candidate.adjustments:
                days.update(each for each in (row.late, row.days_late) if each is not None)
        self._days = sorted(days - {math.inf})
        self.extensions: list[float | None] = [None, math.inf, *self._days]
        self.timings: dict[tuple[float | None, ...], int] = {}

    def by_days(self) -> dict[str, list[float]]:
        if not self._policy.percent:
            return {}
        return {
            _as_cell(days): [self._policy.for_days(days, each).percent for each in self.extensions]
            for days in self._days
        }

    def timing_of(self, candidate: Candidate) -> int:
        percents: list[float | None] = []
        for extension in self.extensions:
            if percents and percents[0] == 0:  # no extension adds a penalty
                percents.append(0)
                continue
            lateness = lateness_of(_supposing(candidate, extension), self._policy)
            percents.append(None if lateness.doubt else lateness.percent)
        return self.timings.setdefault(tuple(percents), len(self.timings))


def _supposing(candidate: Candidate, extension: float | None) -> Candidate:
    return replace(candidate, partner=None, decision=Decision(extension=extension))


def _lateness_in_words(marks: Marks, candidate: Candidate) -> str:
    lateness = lateness_of(_supposing(candidate, None), marks.late)
    return f"{lateness.reason or 'Late'}." if lateness.is_late and marks.late.percent else ""


def _tokens(marks: Marks, candidates: Sequence[Candidate]) -> dict[Candidate, str]:
    """Each stays the same from run to run, also when a roster is added, and names nobody."""
    tokens = {}
    seen: Counter[str] = Counter()
    for candidate in candidates:
        who = candidate.student.id or candidate.student.name
        seen[who] += 1
        identity = marks.assignment, marks.stage_ids, who, seen[who]
        tokens[candidate] = hashlib.sha256(ascii(identity).encode("ascii")).hexdigest()[:12]
    return tokens


def _notes(candidate: Candidate) -> str:
    return "\n".join(candidate.decision.staff_notes)


def _flags(row: Row) -> Iterator[dict[str, str]]:
    for doubt in (*row.flags, *row.settled):
        if isinstance(doubt, PartnerHold):  # its own words are about rows of the file
            text = "Their own work is newer than your decision to give them a partner's."
            yield {"text": text, "kind": "other"}
        elif not isinstance(doubt, StaleHold):
            yield {"text": without_commands(doubt), "kind": KINDS.get(type(doubt), "other")}


def _decisions(candidate: Candidate, row: Row, tokens: dict[Candidate, str]) -> dict[str, str]:
    """By "WORK FIELD", with no work for what outlasts it."""
    decision = candidate.decision
    places = {
        " late": _as_cell(decision.extension),
        " same_as": tokens[candidate.partner] if candidate.partner else "",
        " staff_note": "\n\n".join(decision.staff_notes),
    }
    current = work_of(candidate.author)
    by_work = defaultdict(list)
    for adjustment in candidate.adjustments:
        by_work[current].append(adjustment.in_force)
        if adjustment.is_outdated:
            is_said = adjustment.in_force.comment
            by_work[adjustment.work].append(
                replace(adjustment, comment="") if is_said else adjustment
            )
    for work, adjustments in by_work.items():
        fields = _fields(adjustments, row.rivals)
        if work == current:  # two files may each have the same `add`
            fields["add"] = _as_cell(rounded(sum(decision.adds)) or None)
        places |= {f"{work} {field}": value for field, value in fields.items()}
    return {place: value for place, value in places.items() if value}


def _fields(adjustments: Sequence[Adjustment], rivals: Sequence[Sequence[str]]) -> dict[str, str]:
    values: dict[str, Any] = {"add": rounded(sum(row.add or 0 for row in adjustments)) or None}
    comments: dict[str, dict[str, None]] = defaultdict(dict)
    for row in adjustments:
        given = {"total": row.total, "days_late": row.days_late, "accept": row.accept and "yes"}
        given |= {f"mark:{name}": points for name, points in row.marks}
        given |= {f"use:{n}": row.use for n, paths in enumerate(rivals) if row.use in paths}
        values |= {field: v for field, v in given.items() if v is not None and v is not False}
        if row.comment:
            field = f"line:{row.line[0]}:{row.line[1]}" if row.line else "comment"
            comments[field][row.comment] = None
    cells = {field: _as_cell(value) for field, value in values.items()}
    return cells | {field: "\n\n".join(texts) for field, texts in comments.items()}


def _as_cell(value: float | str | None) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return "excused" if value == math.inf else f"{value:.10g}"
