"""What every LMS's export comes to: who is on each row, and where the grade goes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from pathlib import Path

from ...errors import OopdeckError
from ..intake.lms_names import Lms
from ..spreadsheet import Sheet, plain_id, read_number, tidy

NEW_COLUMN = "oopdeck"
NAMES = ("student", "full name", "first name", "firstname", "last name", "lastname", "surname")
ALIASES = (
    *("sis user id", "sis login id", "id number", "student id", "orgdefinedid"),
    *("email address", "email", "username"),
)
# What an LMS adds to an assignment's name in its column's title.
DECORATION = re.compile(r" \(\w+\)$| \[.*\].*| points grade( <.*)?$")
NO_GRADE = re.compile(r"-?|n/a|(needs (grading|marking)|in progress) ?(\((?P<earlier>.*)\))?")


@dataclass(frozen=True)
class Person:
    cells: list[str]  # the row itself
    name: str
    id: str  # the one that this LMS's download uses; "" if the file has none
    aliases: tuple[str, ...]  # logins, addresses and student numbers
    out_of: Decimal | None
    obstacle: str = ""  # why the LMS would take no grade on this row
    group: str = ""
    is_late: bool | None = None  # None if the file does not say
    has_extension: bool = False
    when: datetime | None = None  # of their submission


@dataclass(frozen=True)
class Layout:
    lms: Lms
    heading: list[list[str]]  # the rows above the people
    people: list[Person]
    column: int
    is_new_column: bool = False
    comments: int | None = None  # the column whose text the student is shown
    students_columns: tuple[int, ...] = ()  # besides their names, those that students fill
    anonymous: str = ""  # what a blind download calls everybody
    has_groups: bool = False


def choose_column(file: Path, sheet: Sheet, wanted: str, choices: Sequence[int]) -> int:
    if len(named := columns_called(sheet, wanted, choices)) == 1:
        return named[0]
    raise no_such_column(file, wanted, [sheet.header[n] for n in named or choices])


def guess_column(sheet: Sheet, choices: Sequence[int], rows: Sequence[list[str]]) -> int | None:
    """Ours from an earlier import; or else the only one, if it has no grades yet."""
    if len(named := columns_called(sheet, NEW_COLUMN, choices)) == 1:
        return named[0]
    if len(choices) != 1:
        return None
    return choices[0] if {tidy(grade_in(row[choices[0]])) for row in rows} <= {"", "ex"} else None


def grade_in(cell: str) -> str:
    """Blackboard puts a grade in brackets while a later attempt waits: "Needs Grading(3.00)"."""
    found = NO_GRADE.fullmatch(tidy(cell))
    return (found["earlier"] or "") if found else cell.strip()


def columns_called(sheet: Sheet, name: str, choices: Sequence[int]) -> list[int]:
    titles = {n: tidy(sheet.header[n]) for n in choices}
    return [n for n, title in titles.items() if tidy(name) in (title, DECORATION.sub("", title))]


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
    return Person(row, name, person_id, with_logins(aliases), out_of)


def with_logins(aliases: Sequence[str]) -> tuple[str, ...]:
    return (*aliases, *(alias.partition("@")[0] for alias in aliases if "@" in alias))
