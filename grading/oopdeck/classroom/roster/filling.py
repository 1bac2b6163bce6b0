"""Fills in the instructor's own gradebook export, and lists whoever gets no grade in it."""

import html
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

from ...reports.class_rows import Row
from ...reports.gradebook import inert
from ...reports.points import rounded
from ..lms import Lms
from ..lms.export import NAMES, Layout, Person, grade_in
from ..name_matching import may_be
from ..spreadsheet import read_number, tidy

NO_SUBMISSION = "On the roster, with no submission."
# In a comment, only what lies between these is ours to write again.
SIGNATURE, SIGN_OFF = "Marked by oopdeck:", "(End of note.)"
OURS = re.compile(f"{SIGNATURE}(?:(?!{SIGNATURE}).)*?{re.escape(SIGN_OFF)}", re.DOTALL)


@dataclass
class Filled:
    sheet: list[list[str]] = field(default_factory=list)
    unmatched: list[list[str]] = field(default_factory=lambda: [["student", "id", "reason"]])
    remarks: list[str] = field(default_factory=list)
    column: str = ""
    count: int = 0
    is_for_import: bool = True
    kept: dict[str, str] = field(default_factory=dict)  # by stem: whose grade stays another

    def describe(self, sheet: Path, unmatched: Path) -> list[str]:
        purpose = "is ready to import" if self.is_for_import else "is your list, in its own order"
        lines = [f'{sheet} {purpose}: {self.count} grades, under "{self.column}".']
        if len(self.unmatched) > 1:
            lines.append(f"{unmatched} lists the {len(self.unmatched) - 1} who got none, and why.")
        return [*lines, *dict.fromkeys(self.remarks)]

    def leave_out(self, name: str, person_id: str, reason: str) -> None:
        self.unmatched.append([inert(name), inert(person_id), inert(reason)])


def fill_in(
    lms: Lms,
    layout: Layout,
    rows: Sequence[Row],
    places: Sequence[Sequence[int]],
    max_score: int,
    keep_existing: bool,
) -> Filled:
    filled = Filled(column=layout.heading[0][layout.column], is_for_import=layout.is_for_import)
    if layout.is_new_column:
        filled.remarks.append("That is a new column. To fill one of yours, give --column.")
    filled.remarks += lms.import_advice(layout)
    if layout.is_for_import and not any(person.out_of for person in layout.people):
        filled.remarks.append(
            f"The roster gives no maximum, so see that the column is out of {max_score}."
        )
    claims = Counter(place for found in places for place in found)
    graded: dict[int, list[str]] = {}
    for row, found in zip(rows, places, strict=True):
        if reason := _obstacle(layout, row, found, claims):
            filled.leave_out(row.name, row.student.id, reason)
            if len(found) == 1 and row.standing == "graded":
                _note_what_stays(filled, lms, layout, row, layout.people[found[0]], max_score)
            continue
        person = layout.people[found[0]]
        grade = _scaled(lms, row, person, max_score, filled.remarks)
        before = _other_grade(person.cells[layout.column], grade)
        if before and keep_existing:
            reason = f"The roster's {before} is kept, in place of {grade}."
            filled.leave_out(row.name, row.student.id, reason)
            filled.remarks.append(f"{person.name}: {before} is kept, in place of {grade}.")
            filled.kept[row.stem] = f"{person.name} ({before})"
            continue
        if before:
            filled.remarks.append(f"{person.name}: {grade} replaces {before}.")
        if lms.has_lasting_ids:
            filled.remarks += _by_id_alone(layout, row, person)
        cells = graded[found[0]] = _cells(layout, person)
        cells[layout.column] = grade
        if layout.comments is not None:
            cells[layout.comments] = _comment(cells[layout.comments], row, max_score)
    filled.count = len(graded)
    filled.sheet = [list(cells) for cells in layout.heading]
    for place, person in enumerate(layout.people):
        if place in graded or not lms.blank_removes_grade:
            filled.sheet.append(graded.get(place) or _cells(layout, person))
        if not claims[place]:
            filled.leave_out(person.name, person.id, NO_SUBMISSION)
    return filled


def _obstacle(layout: Layout, row: Row, found: Sequence[int], claims: Counter[int]) -> str:
    if not found:
        return row.note if row.is_superseded else _not_on_the_roster(row)
    if len(found) > 1:
        return f"Could be any of {len(found)} students on the roster."
    if claims[found[0]] > 1:
        return "More than one submission matches this student."
    if row.standing != "graded":
        return row.note
    person = layout.people[found[0]]
    if tidy(person.cells[layout.column]) in ("ex", "excused", "exempt"):
        return "Excused in the gradebook."
    return person.obstacle


def _note_what_stays(
    filled: Filled, lms: Lms, layout: Layout, row: Row, person: Person, max_score: int
) -> None:
    """Excusing a student, or locking their grade, is a decision that was made in the LMS."""
    stays = _other_grade(person.cells[layout.column], _scaled(lms, row, person, max_score, []))
    if stays:
        filled.kept[row.stem] = f"{person.name} ({stays})"


def _not_on_the_roster(row: Row) -> str:
    reason = "Handed in, but is not on the roster, so the name is spelt as in the download."
    return f"{reason} {row.note}".strip()


def _scaled(lms: Lms, row: Row, person: Person, max_score: int, remarks: list[str]) -> str:
    grade, out_of = Decimal(str(row.total)), person.out_of
    if not out_of:
        return str(row.total)
    if out_of != max_score:
        grade = grade * out_of / max_score
        remarks.append(
            f"The column is out of {rounded(out_of)}, so each grade in it is scaled "
            f"from {max_score}."
        )
    if lms.refuses_grades_over_maximum and grade > out_of:
        remarks.append(
            f"{row.name}: {lms.name} takes no grade over the maximum, so {rounded(grade)} goes in "
            f"as {rounded(out_of)}."
        )
        grade = out_of
    return str(rounded(grade))


def _other_grade(cell: str, grade: str) -> str:
    """What the cell holds, if that is a grade and not this one."""
    number = read_number(grade_in(cell))
    if number is None:
        return grade_in(cell)
    return "" if str(rounded(number)) == grade else str(rounded(number))


def _by_id_alone(layout: Layout, row: Row, person: Person) -> list[str]:
    name = row.student.name
    is_blind = layout.is_blind(name)
    if name == row.student.id or is_blind or not person.name or may_be(name, person.name):
        return []
    return [
        f"{person.name} has the grade of {name}, matched by id alone. If that is a group, name "
        "its other members with same_as in --adjust."
    ]


def _cells(layout: Layout, person: Person) -> list[str]:
    """Every cell goes back as it came, but a name or an answer that a student typed."""
    titles = layout.heading[0]
    return [
        inert(cell) if n in layout.students_columns or tidy(titles[n]) in NAMES else cell
        for n, cell in enumerate(person.cells)
    ]


def _comment(before: str, row: Row, max_score: int) -> str:
    """A comment that the instructor wrote in the LMS stays. It is added to only for another."""
    if re.sub(r"<[^>]*>", "", before).strip() and SIGNATURE not in before and not row.comment:
        return before
    steps = [f"{step.label}: {step.shown}." for step in row.steps[1:]]
    if steps and row.raw is not None:
        steps.insert(0, f"The checks give {row.raw}.")
    parts = [SIGNATURE, f"{row.total}/{max_score}.", *steps, row.comment, SIGN_OFF]
    text = html.escape(" ".join(filter(None, parts)), quote=False)  # the LMSs show it as HTML
    if ours := OURS.search(before):
        return before[: ours.start()] + text + before[ours.end() :]
    return f"{before} {text}" if before else text
