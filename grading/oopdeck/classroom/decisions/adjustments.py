"""Reads the adjustments file: a row for each decision about a student."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import TypeVar

from ...errors import OopdeckError
from ..numbers import rounded
from ..spreadsheet import Sheet, plain_id, read_sheets, tidy

COLUMNS = ("student", "total", "add", "late", "same_as", "accept", "comment")
OTHER_NAMES = {
    "total": ("override", "new_total", "new_grade", "new_score"),
    "add": ("bonus", "extra", "extra_credit", "penalty", "deduction", "adjustment"),
    "late": ("extension", "extension_days", "excused"),
    "same_as": ("partner", "partners"),
    "accept": ("release", "accepted"),
    "comment": ("feedback",),
}
YES = "yes y x true 1 1.0 ok accept accepted ✓ ✔ ja oui sí si wahr vrai verdadero".split()
NO = "no n false 0 0.0 nein non falsch faux falso".split()
BLANK = ("", "-", "–", "—", "n/a", "na")
NUMBER = re.compile(r"(?P<sign>[-+]?)(?P<whole>\d{0,6})(?:[.,](?P<part>\d+))?(?P<percent>%?)")
NO_HEADER = f"has no header with `student` and at least one of: {', '.join(COLUMNS[1:])}."
MOST_FAULTS = 20
T = TypeVar("T")


@dataclass(frozen=True)
class Adjustment:
    where: str  # the file and the line
    student: str
    total: float | None = None
    add: float | None = None
    late: float | None = None  # days of extension, and infinite if excused
    same_as: str = ""
    accept: bool = False
    comment: str = ""


@dataclass(frozen=True)
class Adjustments:
    file: Path
    rows: list[Adjustment]
    remarks: list[str]


def read_adjustments(file: Path, max_score: int, assignment: str = "") -> Adjustments:
    """Every fault in the file is named at once."""
    sheet = _choose_sheet(file, assignment)
    titles = [_column(title) for title in sheet.header]
    if {"total", "max", "note"} <= set(titles):
        raise OopdeckError(
            f"{file} has the columns of grades.csv. As adjustments, it would fix every total and "
            "release all that is flagged. Keep only the rows and columns that you changed."
        )
    unread = [old for old, new in zip(sheet.header, titles, strict=True) if new not in COLUMNS]
    faults = [*_header_faults(file, titles, unread), *_other_weeks(file, sheet, assignment)]
    rows: list[Adjustment] = []
    seen: dict[tuple[str, ...], int] = {}
    for line, cells in zip(sheet.lines, sheet.rows, strict=True):
        if [_column(cell) for cell in cells] == titles:  # the header again, from a second page
            continue
        reader = _RowReader(f"{file}:{line}", dict(zip(titles, cells, strict=True)), max_score)
        rows.append(row := reader.read())
        faults += reader.faults
        if row.add and (first := seen.setdefault(tuple(cells), line)) != line:
            faults.append(f"{row.where}: this repeats line {first}, and would add points twice.")
    refuse(faults)
    names = ", ".join(f'"{title}"' for title in unread if title)
    return Adjustments(
        file, rows, [f"In {file}, these columns are not read: {names}."] * any(names)
    )


def _choose_sheet(file: Path, assignment: str) -> Sheet:
    """Which tab was open when a workbook was saved must not decide anybody's grade."""
    sheets = list(read_sheets(file, lambda row, _: _is_header(row)))
    if not sheets:
        raise OopdeckError(f"{file} {NO_HEADER}")
    named = [sheet for sheet in sheets if _squashed(sheet.title) == _squashed(assignment)]
    if len(named or sheets) > 1:
        raise OopdeckError(
            f"{file} has adjustments on several tabs: {', '.join(s.title for s in sheets)}. Name "
            "one as the --assignment is named, or save it as a file of its own."
        )
    return (named or sheets)[0]


def _header_faults(file: Path, titles: list[str], unread: list[str]) -> list[str]:
    faults = [f"{file}: there are two `{c}` columns." for c in COLUMNS if titles.count(c) > 1]
    missing = [column for column in COLUMNS if column not in titles]
    for title in unread:
        others = [column for column in missing if _column(title) in OTHER_NAMES.get(column, ())]
        for meant in others or get_close_matches(_column(title), missing, 1, 0.8):
            sign = ", with a minus on points to take off" * (meant == "add")
            faults.append(f'{file}: "{title}" is not a column. Call it `{meant}`{sign}.')
    return faults or [f"{file} {NO_HEADER}"] * (missing == list(COLUMNS[1:]))


def _other_weeks(file: Path, sheet: Sheet, assignment: str) -> Iterator[str]:
    for n, title in enumerate(sheet.header):
        names = {_squashed(row[n]): row[n].strip() for row in sheet.rows if _squashed(row[n])}
        names.pop(_squashed(title), None)  # the header again
        if _column(title) == "assignment" and assignment:
            is_mixed = bool(names.keys() - {_squashed(assignment)})
        else:
            is_mixed = _column(title) in ("assignment", "week", "lab") and len(names) > 1
        if is_mixed:
            yield (
                f'{file}: "{title}" is not read, so the rows for {", ".join(names.values())} '
                "would all apply to this assignment. Keep a file, or a tab, for each."
            )


def _squashed(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def refuse(faults: list[str]) -> None:
    if faults:
        more = [f"And {len(faults) - MOST_FAULTS} more."] * (len(faults) > MOST_FAULTS)
        raise OopdeckError("\n".join([*faults[:MOST_FAULTS], *more, "Nothing was changed."]))


def _column(title: str) -> str:
    name = re.sub(r"[ -]+", "_", tidy(title).strip("*: "))
    return {"sameas": "same_as", "comments": "comment"}.get(name, name)


def _is_header(row: list[str]) -> bool:
    titles = {_column(cell) for cell in row}
    return "student" in titles and len(titles - {""}) > 1


class _RowReader:
    def __init__(self, where: str, cells: dict[str, str], max_score: int) -> None:
        self.faults: list[str] = []
        self._where = where
        self._cells = cells
        self._max_score = max_score

    def read(self) -> Adjustment:
        comment = re.sub(r"\r\n?", "\n", self._cells.get("comment", "")).strip()
        return Adjustment(
            self._where,
            plain_id(self._cells["student"]),
            self._cell("total", self._total, "a number of points that is 0 or more"),
            self._cell("add", self._points, "a number of points, such as 2 or -1.5"),
            self._cell("late", _extension, "`excused`, or a number of days"),
            "" if self._is_blank("same_as") else plain_id(self._cells["same_as"]),
            bool(self._cell("accept", _yes_or_no, "`yes`, `no` or nothing")),
            re.sub(r"^'(?=[-+=@])", "", comment),  # a spreadsheet's guard against a formula
        )

    def _is_blank(self, column: str) -> bool:
        return tidy(self._cells.get(column, "")) in BLANK

    def _cell(self, column: str, read: Callable[[str], T | None], wanted: str) -> T | None:
        if self._is_blank(column):
            return None
        cell = self._cells[column].strip()
        value = read(tidy(unicodedata.normalize("NFKC", cell)))
        if value is None:
            student = self._cells["student"].strip()
            self.faults.append(f'{self._where}: {student}: `{column}` is "{cell}". Give {wanted}.')
        return value

    def _points(self, cell: str) -> float | None:
        number = _number(re.sub(r" ?(points?|pts?)$", "", cell), self._max_score / 100)
        return None if number is None else rounded(number)

    def _total(self, cell: str) -> float | None:
        points = self._points(re.sub(rf" ?/ ?{self._max_score}$", "", cell))
        return None if points is None or points < 0 else points


def _number(cell: str, one_percent: float | None = None) -> float | None:
    """None also for 1,000, which is a thousand in some countries and one in others."""
    cell = re.sub(r"[ ']", "", re.sub("[−–]", "-", re.sub(r"^\((.*)\)$", r"-\1", cell)))
    found = NUMBER.fullmatch(cell)
    if not found or not (found["whole"] or found["part"]) or re.search(r"[1-9],\d{3}$", cell):
        return None
    number = float(f"{found['sign']}{found['whole'] or 0}.{found['part'] or 0}")
    if not found["percent"]:
        return number
    return None if one_percent is None else number * one_percent


def _extension(cell: str) -> float | None:
    if cell in ("excused", "excuse", "ex", "waived"):
        return math.inf
    days = _number(re.sub(r" ?d(ays?)?$", "", cell))
    return None if days is None or days < 0 else days


def _yes_or_no(cell: str) -> bool | None:
    return True if cell in YES else False if cell in NO else None
