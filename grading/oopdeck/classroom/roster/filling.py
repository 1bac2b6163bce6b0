"""Fills in the instructor's own gradebook export, and lists whoever it could not place."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from ...reports.class_rows import Row, Student, folded
from ...reports.gradebook import inert
from ..intake.lms_names import Lms
from ..spreadsheet import read_number, tidy
from .formats import Person, read_layout


@dataclass
class Filled:
    sheet: list[list[str]] = field(default_factory=list)
    unmatched: list[list[str]] = field(default_factory=lambda: [["student", "id", "reason"]])
    remarks: list[str] = field(default_factory=list)
    column: str = ""
    count: int = 0

    def describe(self, sheet: Path, unmatched: Path) -> list[str]:
        lines = [f'{sheet} is ready to import: {self.count} grades, under "{self.column}".']
        if len(self.unmatched) > 1:
            lines.append(f"{unmatched} lists the {len(self.unmatched) - 1} who got none, and why.")
        return [*lines, *dict.fromkeys(self.remarks)]

    def leave_out(self, name: str, person_id: str, reason: str) -> None:
        self.unmatched.append([inert(name), inert(person_id), inert(reason)])


class Roster:
    """It is read at once, so that a wrong file is known before anyone is graded."""

    def __init__(self, file: Path, column: str | None, max_score: int) -> None:
        self.file = file
        self._max_score = max_score
        self._layout = read_layout(file, column, max_score)
        self._index: dict[tuple[str, str], set[int]] = defaultdict(set)
        for position, person in enumerate(self._layout.people):
            keys = [("id", person.id), ("name", _words(person.name))]
            for kind, key in [*keys, *(("alias", alias.casefold()) for alias in person.aliases)]:
                if key:
                    self._index[kind, key].add(position)
        self._has_ids = any(person.id for person in self._layout.people)

    def fill(self, rows: Sequence[Row], sources: Sequence[Lms | None]) -> Filled:
        """`sources` says which LMS gave each row its id."""
        layout = self._layout
        filled = Filled(column=layout.heading[0][layout.column])
        if layout.is_new_column:
            filled.remarks.append("That is a new column. To fill one of yours, give --column.")
        matches = [self._match(row.student, lms) for row, lms in zip(rows, sources, strict=True)]
        claims = Counter(position for found in matches for position in found)
        grades = {}
        for row, found in zip(rows, matches, strict=True):
            if reason := self._obstacle(row, found, claims):
                filled.leave_out(row.student.name, row.student.id, reason)
            else:
                grades[found[0]] = self._grade(row, layout.people[found[0]], filled)
        filled.count = len(grades)
        filled.sheet = [self._cells(cells) for cells in layout.heading]
        for position, person in enumerate(layout.people):
            cells = self._cells(person.cells)
            cells[layout.column] = grades.get(position, cells[layout.column])
            # Canvas takes a blank for the removal of a grade.
            if position in grades or layout.lms != "Canvas":
                filled.sheet.append(cells)
            if not claims[position]:
                filled.leave_out(person.name, person.id, "On the roster, with no submission.")
        return filled

    def _match(self, student: Student, lms: Lms | None) -> list[int]:
        """An id is compared only with ids of its own kind, and outranks any name."""
        people = self._layout.people
        if lms == self._layout.lms and self._has_ids:
            found = self._find("id", student.id)
            if lms == "Moodle":  # it numbers groups and students alike, so the name must agree
                found = {n for n in found if _may_be(student.name, people[n].name)}
            return sorted(found)
        found = set()
        if lms in (None, "Blackboard"):
            found = self._find("alias", student.id.casefold())
        if lms is None and self._layout.lms == "Canvas":
            found = found | self._find("id", student.id)
        return sorted(found or self._find("name", _words(student.name)))

    def _find(self, kind: str, key: str) -> set[int]:
        return self._index.get((kind, key), set())

    def _obstacle(self, row: Row, found: list[int], claims: Counter[int]) -> str | None:
        if not found:
            return f"Handed in, but is not on the roster. {row.note}".strip()
        if len(found) > 1:
            return f"Could be any of {len(found)} students on the roster."
        if claims[found[0]] > 1:
            return "More than one submission matches this student."
        if row.standing != "graded":
            return row.note
        if tidy(self._layout.people[found[0]].cells[self._layout.column]) in ("ex", "excused"):
            return "Excused in the gradebook."
        return None

    def _grade(self, row: Row, person: Person, filled: Filled) -> str:
        assert row.total is not None
        grade = Decimal(row.total)
        if person.out_of and person.out_of != self._max_score:
            exact = grade * person.out_of / self._max_score
            grade = exact.quantize(Decimal("0.01"), ROUND_HALF_UP)
            filled.remarks.append(
                f"The column is out of {_plain(person.out_of)}, so each grade in it is scaled "
                f"from {self._max_score}."
            )
        elif not person.out_of:
            filled.remarks.append(
                f"The roster gives no maximum, so see that the column is out of {self._max_score}."
            )
        if row.student.name != row.student.id and not _may_be(row.student.name, person.name):
            filled.remarks.append(
                f"{person.name} has the grade of {row.student.name}, matched by id alone. "
                "If that is a group, its other members have none."
            )
        before = read_number(person.cells[self._layout.column])
        if before is not None and before != grade:
            filled.remarks.append(f"{person.name}: {_plain(grade)} replaces {_plain(before)}.")
        return _plain(grade)

    def _cells(self, cells: list[str]) -> list[str]:
        """The instructor's own comments go back as they came; a student may have typed the rest."""
        return [
            cell if tidy(title) == "feedback comments" else inert(cell)
            for title, cell in zip(self._layout.heading[0], cells, strict=True)
        ]


def _plain(number: Decimal) -> str:
    return f"{number.normalize():f}"


def _words(name: str) -> str:
    """The same for "Okafor, Adá" and "ada_okafor"."""
    return " ".join(sorted(re.findall(r"[^\W_]+", re.sub("['’]", "", folded(name)))))


def _may_be(downloaded: str, listed: str) -> bool:
    """Allows for blind marking, and for the letters that a file name or an encoding loses."""
    theirs = _words(downloaded).split()
    has_its_letters = any(
        _letters(plain(downloaded)) == _letters(plain(listed)) for plain in (str.lower, folded)
    )
    is_within = set(_words(listed).split()) <= set(theirs)
    return is_within or theirs == ["participant"] or has_its_letters


def _letters(name: str) -> list[str]:
    return sorted(re.sub("[^a-z]", "", name))
