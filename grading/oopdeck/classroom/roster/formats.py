"""The CSV files that Canvas and Moodle export: who is on each row, and where the grade goes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from ...errors import OopdeckError
from ..intake.lms_names import Lms
from ..spreadsheet import Sheet, read_number, read_sheet, tidy

NEW_COLUMN = "oopdeck"
NAMES = ("student", "full name", "first name", "firstname", "last name", "lastname", "surname")
ALIASES = ("sis user id", "sis login id", "id number", "email address", "username")
PARTICIPANT = re.compile(r"[^\W\d][^\d,;\t|]*(\d+)")  # "Participant 5123", in any language


@dataclass(frozen=True)
class Person:
    cells: list[str]  # the row itself
    name: str
    id: str  # the one that this LMS's download uses; "" if the file has none
    aliases: tuple[str, ...]  # logins, addresses and student numbers
    out_of: Decimal | None


@dataclass(frozen=True)
class Layout:
    lms: Lms
    heading: list[list[str]]  # the rows above the people
    people: list[Person]
    column: int
    is_new_column: bool


def read_layout(file: Path, column: str | None, max_score: int) -> Layout:
    sheet = read_sheet(file, lambda row, below: _kind(row, below) is not None)
    if sheet is None:
        raise OopdeckError(
            f"{file} has no header that oopdeck knows. Give Canvas's gradebook export (Student, "
            "ID, Section), Moodle's grading worksheet (Identifier, Grade) or Moodle's gradebook "
            "export (First name, Email address)."
        )
    kind = _kind(sheet.header, sheet.rows[0] if sheet.rows else [])
    read = {"canvas": _canvas, "gradebook": _moodle_gradebook}.get(kind or "", _moodle_worksheet)
    layout = read(file, sheet, column, max_score)
    if not layout.people:
        raise OopdeckError(f"{file} lists no students.")
    return layout


def _kind(row: list[str], below: list[str]) -> str | None:
    titles = {tidy(cell) for cell in row}
    if {"id", "section"} <= titles and titles & {"student", "lastname"}:
        return "canvas"
    if "identifier" in titles and len(titles) > 2:
        return "worksheet"
    if {"first name", "email address"} <= titles:
        return "gradebook"
    is_translated = len(row) > 5 and all(re.fullmatch(r"\D+", cell) for cell in row)
    return "worksheet" if is_translated and below and PARTICIPANT.fullmatch(below[0]) else None


def _canvas(file: Path, sheet: Sheet, wanted: str | None, max_score: int) -> Layout:
    titles = [tidy(title) for title in sheet.header]
    if titles[0] not in NAMES or titles.index("id") > titles.index("section"):
        raise OopdeckError(
            f"{file}: Canvas imports only a file that starts with Student, ID and then Section, "
            "in the order in which it exported them. Export the file again."
        )
    labels = [" ".join(map(tidy, row[: _position(sheet, "id") + 1])).strip() for row in sheet.rows]
    points = next(
        (row for row, text in zip(sheet.rows, labels, strict=True) if text == "points possible"),
        None,
    )
    heading = [sheet.header]
    students: list[list[str]] = []
    for row, label in zip(sheet.rows, labels, strict=True):
        (students if label and row is not points else heading).append(row)
    assignments = [
        position
        for position, title in enumerate(sheet.header)
        if position > _position(sheet, "section")
        and not re.search(r"(current|final) (score|points|grade)", tidy(title))
        and not (points and "read only" in points[position])
    ]
    column = _choose(file, sheet, wanted, assignments, students)
    if is_new := column is None:
        column = _add_column(sheet)
        if points is None:
            heading.append(points := ["Points Possible", *[""] * column])
        points[column] = str(max_score)
    assert column is not None
    out_of = _out_of(file, points[column]) if points else None
    ids = _position(sheet, "id")
    if (
        not points
        and students
        and not students[0][ids].strip()
        and read_number(students[0][column])
    ):
        raise OopdeckError(f'{file}: the row "{students[0][0]}" has no ID. Is it Points Possible?')
    people = [_person(sheet, row, _whole(row[ids]), out_of) for row in students]
    return Layout("Canvas", heading, people, column, is_new)


def _moodle_worksheet(file: Path, sheet: Sheet, wanted: str | None, _: int) -> Layout:
    titles = [tidy(title) for title in sheet.header]
    if tidy(wanted or "grade") not in titles:
        raise _no_such_column(file, wanted or "Grade", sheet.header)
    column = titles.index(tidy(wanted or "grade"))
    # In another language, go by the places that Moodle gives them.
    is_english = "identifier" in titles
    ids = titles.index("identifier") if is_english else 0
    maximum = _position(sheet, "maximum grade") if is_english else column + 1
    if "scale" in titles:
        raise OopdeckError(f"{file}: this assignment is graded on a scale. Set it to points.")
    people = []
    for row in sheet.rows:
        found = PARTICIPANT.fullmatch(row[ids].strip())
        out_of = _out_of(file, row[maximum]) if 0 <= maximum < len(row) else None
        name = "" if is_english or column < 3 else row[1]
        people.append(_person(sheet, row, found[1] if found else "", out_of, name))
    if len({person.out_of for person in people if person.id}) > 1:
        raise OopdeckError(f"{file}: {sheet.header[maximum]} is not the same on every row.")
    return Layout("Moodle", [sheet.header], people, column, False)


def _moodle_gradebook(file: Path, sheet: Sheet, wanted: str | None, _: int) -> Layout:
    items = [n for n, title in enumerate(sheet.header) if tidy(title) not in NAMES + ALIASES]
    column = _choose(file, sheet, wanted, items, sheet.rows) if wanted else None
    people = [_person(sheet, row, "", None) for row in sheet.rows]
    if column is None:
        return Layout("Moodle", [sheet.header], people, _add_column(sheet), True)
    return Layout("Moodle", [sheet.header], people, column, False)


def _choose(
    file: Path, sheet: Sheet, wanted: str | None, choices: list[int], rows: Sequence[list[str]]
) -> int | None:
    """The column asked for; or else ours, or the only one if it is empty. None means a new one."""
    name = tidy(wanted or NEW_COLUMN)
    titles = {position: tidy(sheet.header[position]) for position in choices}
    named = [n for n, title in titles.items() if name in (title, re.sub(r" \(\w+\)$", "", title))]
    if len(named) == 1:
        return named[0]
    if wanted:
        raise _no_such_column(file, wanted, [sheet.header[n] for n in named or choices])
    is_waiting = len(choices) == 1 and not any(row[choices[0]].strip() for row in rows)
    return choices[0] if is_waiting else None


def _no_such_column(file: Path, wanted: str, titles: Sequence[str]) -> OopdeckError:
    listing = "".join(f"\n  {title}" for title in titles) or " (it has no assignments)"
    return OopdeckError(
        f'{file} has no one column called "{wanted}". Name the one for the grades with --column:'
        + listing
    )


def _add_column(sheet: Sheet) -> int:
    sheet.header.append(NEW_COLUMN)
    for row in sheet.rows:
        row.append("")
    return len(sheet.header) - 1


def _out_of(file: Path, cell: str) -> Decimal | None:
    number = read_number(cell)
    if cell.strip() and (number is None or re.fullmatch(r"[1-9]\d?[.,]\d{3}", cell.strip())):
        raise OopdeckError(
            f'{file}: the most points for the assignment is given as "{cell}". '
            "Write it as a plain number, such as 100."
        )
    return number or None


def _position(sheet: Sheet, title: str) -> int:
    return next((n for n, cell in enumerate(sheet.header) if tidy(cell) == title), -1)


def _whole(cell: str) -> str:
    """An id, less what a spreadsheet adds to a number."""
    return re.sub(r"^(\d+)[.,]0{1,2}$", r"\1", cell.strip().lstrip("'"))


def _person(
    sheet: Sheet, row: list[str], person_id: str, out_of: Decimal | None, name: str = ""
) -> Person:
    cells = {tidy(title): cell.strip() for title, cell in zip(sheet.header, row, strict=True)}
    name = name or " ".join(cells[title] for title in NAMES if cells.get(title))
    aliases = [_whole(cells[title]) for title in ALIASES if cells.get(title)]
    logins = [alias.partition("@")[0] for alias in aliases if "@" in alias]
    return Person(row, name, person_id, (*aliases, *logins), out_of)
