"""What every LMS's export comes to: who is on each row, and where the grade goes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from pathlib import Path

from ...errors import OopdeckError
from ..name_matching import is_anonymous, words
from ..spreadsheet import Sheet, plain_id, read_number, tidy

NEW_COLUMN = "oopdeck"
NAMES = ("student", "full name", "first name", "firstname", "last name", "lastname", "surname")
ALIASES = (
    *("sis user id", "sis login id", "id number", "student id", "orgdefinedid"),
    *("email address", "email", "username"),
)
# What an LMS adds to an assignment's name in its column's title.
DECORATION = re.compile(r"^assignment: | \(\w+\)$| \[.*\].*| points grade( <.*)?$")
NO_GRADE = re.compile(r"-?|n/a|(needs (grading|marking)|in progress) ?(\((?P<earlier>.*)\))?")


@dataclass(frozen=True)
class Target:
    """Which column the grades are to go in."""

    max_score: int
    column: str = ""  # as the instructor named it
    assignment: str = ""


@dataclass(frozen=True)
class Status:
    """What an export says of one student's submission."""

    when: datetime | None = None
    is_late: bool | None = None  # None if the file does not say
    late_by: timedelta | None = None
    due: datetime | None = None  # their own date, with any extension
    has_unknown_due: bool = False  # they have a date of their own, which cannot be read
    doubt: str = ""  # why it may not be their finished work
    time_doubt: str = ""  # why its lateness is not known


@dataclass(frozen=True)
class Person:
    cells: list[str]  # the row itself
    name: str
    id: str  # the one that this LMS's download uses; "" if the file has none
    aliases: tuple[str, ...]  # logins, addresses and student numbers
    out_of: Decimal | None
    obstacle: str = ""  # why the LMS would take no grade on this row
    group: str = ""
    section: str = ""
    status: Status = Status()


@dataclass
class Layout:
    heading: list[list[str]]  # the rows above the people
    people: list[Person]
    column: int
    is_new_column: bool = False
    comments: int | None = None  # the column whose text the student is shown
    students_columns: tuple[int, ...] = ()  # besides their names, those that students fill
    anonymous: str = ""  # what a blind download calls everybody
    has_groups: bool = False
    is_for_import: bool = True  # False for a list that no LMS reads back

    def is_blind(self, name: str) -> bool:
        """Whether it is what a blind download calls everybody."""
        return is_anonymous(name) or words(name) == words(self.anonymous)


def choose_column(
    file: Path, sheet: Sheet, target: Target, choices: Sequence[int], rows: Sequence[list[str]]
) -> int | None:
    """The one that was asked for, the assignment's, ours, or the only one if it is empty."""
    if target.column:
        if len(named := columns_called(sheet, target.column, choices)) == 1:
            return named[0]
        raise no_such_column(file, target.column, [sheet.header[n] for n in named or choices])
    for name in (target.assignment, NEW_COLUMN):
        if name and len(named := columns_called(sheet, name, choices)) == 1:
            return named[0]
    if len(choices) == 1 and {tidy(grade_in(row[choices[0]])) for row in rows} <= {"", "ex"}:
        return choices[0]
    return None


def grade_in(cell: str) -> str:
    """A grade is put in brackets while a later attempt waits: "Needs Grading(3.00)"."""
    found = NO_GRADE.fullmatch(tidy(cell))
    return (found["earlier"] or "") if found else cell.strip()


def columns_called(sheet: Sheet, name: str, choices: Sequence[int]) -> list[int]:
    titles = {n: tidy(sheet.header[n]) for n in choices}
    plain = {n: DECORATION.sub("", title) for n, title in titles.items()}
    exact = [n for n in choices if tidy(name) in (titles[n], plain[n])]
    return exact or [n for n in choices if _unspaced(name) == _unspaced(plain[n])]


def _unspaced(title: str) -> str:
    """Other marks stay, since "Lab 1.1" is not "Lab 11"."""
    return tidy(title).replace(" ", "")


def no_such_column(file: Path, wanted: str, titles: Sequence[str]) -> OopdeckError:
    listing = "".join(f"\n  {title}" for title in titles) or " (it has no assignments)"
    return OopdeckError(
        f'{file} has no one column called "{wanted}" that takes grades. '
        f"Name the one for the grades with --column:{listing}"
    )


def add_column(sheet: Sheet, title: str = NEW_COLUMN, before: int | None = None) -> int:
    column = len(sheet.header) if before is None else before
    sheet.header.insert(column, title)
    for row in sheet.rows:
        row.insert(column, "")
    return column


def read_maximum(file: Path, cell: str) -> Decimal | None:
    number = read_number(cell)
    if cell.strip() and (number is None or re.fullmatch(r"[1-9]\d?[.,]\d{3}", cell.strip())):
        raise OopdeckError(
            f'{file}: the most points for the assignment is given as "{cell}". '
            "Write it as a plain number, such as 100."
        )
    return number or None


def position(sheet: Sheet, *titles: str) -> int | None:
    return next((n for n, cell in enumerate(sheet.header) if tidy(cell) in titles), None)


def read_person(sheet: Sheet, row: list[str], person_id: str, out_of: Decimal | None) -> Person:
    cells = {tidy(title): cell.strip() for title, cell in zip(sheet.header, row, strict=True)}
    name = " ".join(cells[title] for title in NAMES if cells.get(title))
    aliases = [plain_id(cells[title]) for title in ALIASES if cells.get(title)]
    return Person(
        row, name, person_id, with_logins(aliases), out_of, section=cells.get("section", "")
    )


def with_logins(aliases: Sequence[str]) -> tuple[str, ...]:
    return (*aliases, *(alias.partition("@")[0] for alias in aliases if "@" in alias))
