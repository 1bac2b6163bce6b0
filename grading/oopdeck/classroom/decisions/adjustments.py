"""Reads the adjustments file: a row for each decision about a student."""

import hashlib
import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import TypeVar

from ...errors import OopdeckError
from ...reports.points import rounded
from ..spreadsheet import Sheet, plain_id, read_sheets, squashed, tidy

COLUMNS = (
    *("student", "total", "add", "late", "days_late", "same_as", "accept", "use"),
    *("comment", "line", "staff_note", "work"),
)
SHORT_WORDS = ("use", "line", "work")  # so like other words that none is taken for a slip
OTHER_NAMES = {
    "total": ("override", "new_total", "new_grade", "new_score"),
    "add": ("bonus", "extra", "extra_credit", "penalty", "deduction", "adjustment"),
    "late": ("extension", "extension_days", "excused"),
    "days_late": ("late_days", "days_overdue"),
    "same_as": ("partner", "partners"),
    "accept": ("release", "accepted"),
    "comment": ("feedback",),
}
SPELLINGS = {
    "sameas": "same_as",
    "comments": "comment",
    "dayslate": "days_late",
    "staffnote": "staff_note",
    "staff_notes": "staff_note",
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
    file: str
    number: int  # of its line
    student: str
    total: float | None = None
    add: float | None = None
    late: float | None = None  # days of extension, and infinite if excused
    days_late: float | None = None
    same_as: str = ""
    accept: bool | None = None
    use: str = ""
    marks: tuple[tuple[str, float], ...] = ()  # for each criterion
    comment: str = ""
    line: tuple[str, int] | None = None  # the path and the line that the comment is on
    staff_note: str = ""
    work: str = ""  # the code of the work that it was made on, if the row says
    cells: Mapping[str, str] = field(default_factory=dict, compare=False)  # as they were typed
    is_outdated: bool = False  # whether the work has changed since

    @property
    def where(self) -> str:
        return f"{self.file}:{self.number}"

    @property
    def is_empty(self) -> bool:
        return self == Adjustment(self.file, self.number, "")

    @property
    def lasting_part(self) -> "Adjustment":
        """What is about the student, and so outlasts their work.

        That includes the comment that explains an extension or a partnership.
        """
        explains = (self.late is not None or self.same_as) and not self.line
        return replace(
            self,
            total=None,
            add=None,
            days_late=None,
            accept=None,
            use="",
            marks=(),
            comment=self.comment if explains else "",
            line=None,
        )

    @property
    def in_force(self) -> "Adjustment":
        return self.lasting_part if self.is_outdated else self

    @property
    def is_about_the_work(self) -> bool:
        return replace(self, accept=self.accept or None, add=self.add or None) != self.lasting_part

    @property
    def is_only_days_late(self) -> bool:
        """That is read in the LMS, and not from the latest report."""
        return not replace(self, days_late=None).is_about_the_work

    @property
    def signature(self) -> str:
        """The same for as long as the decision is, wherever its row moves."""
        who = tidy(self.student), tidy(self.same_as)
        decision = self.total, self.add, self.days_late, self.accept, self.use, sorted(self.marks)
        # To reword a comment is not to decide the points again.
        has_more = replace(self, comment="", line=None).is_about_the_work
        words = None if has_more else (self.comment, self.line)
        return hashlib.sha256(ascii((who, decision, words)).encode("ascii")).hexdigest()[:16]


@dataclass(frozen=True)
class Adjustments:
    files: list[Path]
    rows: list[Adjustment]
    remarks: list[str]


def read_adjustments(
    files: Sequence[Path],
    max_score: int,
    assignment: str = "",
    criteria: Mapping[str, float] | None = None,
) -> Adjustments:
    """`criteria` has the most points for each, by its name. Every fault is named at once."""
    adjustments, faults = Adjustments(list(dict.fromkeys(files)), [], []), []
    criteria = criteria or {}
    for name in criteria:
        if _column(name) in COLUMNS:
            raise OopdeckError(f'"{name}" is a column of the adjustments. Rename that criterion.')
    for file in adjustments.files:
        sheet = _choose_sheet(file, assignment)
        faults += _read_sheet(file, sheet, max_score, criteria, adjustments)
        faults += _other_weeks(file, sheet, assignment)
    refuse(faults)
    return adjustments


def _read_sheet(
    file: Path, sheet: Sheet, max_score: int, criteria: Mapping[str, float], into: Adjustments
) -> list[str]:
    """Add its rows and remarks, and return its faults."""
    columns = [*COLUMNS, *criteria]
    names = {_column(name): name for name in criteria}
    titles = [_title(cell, names) for cell in sheet.header]
    if {"total", "max", "note"} <= set(titles):
        raise OopdeckError(
            f"{file} has the columns of grades.csv. As adjustments, it would fix every total and "
            "release all that is flagged. Keep only the rows and columns that you changed."
        )
    unread = [old for old, new in zip(sheet.header, titles, strict=True) if new not in columns]
    faults = _header_faults(file, titles, unread, columns)
    seen: dict[tuple[str, ...], int] = {}
    for line, cells in zip(sheet.lines, sheet.rows, strict=True):
        if [_title(cell, names) for cell in cells] == titles:  # the header, on a second page
            continue
        known = {t: cell.strip() for t, cell in zip(titles, cells, strict=True) if t in columns}
        reader = _RowReader(str(file), line, known, max_score)
        into.rows.append(row := reader.read(criteria))
        faults += reader.faults
        if row.add and (first := seen.setdefault(tuple(cells), line)) != line:
            faults.append(f"{row.where}: this repeats line {first}, and would add points twice.")
    if listing := ", ".join(f'"{title}"' for title in unread if title):
        into.remarks.append(f"In {file}, these columns are not read: {listing}.")
    return faults


def _title(cell: str, criteria: Mapping[str, str]) -> str:
    """A criterion's title may end with its points, as in "Style (9)" or "Style /9"."""
    title = _column(cell)
    bare = _column(re.sub(r"\s*(\((out of |/)?[\d.]+\)|/\s*[\d.]+)\s*$", "", cell))
    return criteria.get(title) or criteria.get(bare) or title


def _choose_sheet(file: Path, assignment: str) -> Sheet:
    """Which tab was open when a workbook was saved must not decide anybody's grade."""
    sheets = list(read_sheets(file, lambda row, _: _is_header(row)))
    if not sheets:
        raise OopdeckError(f"{file} {NO_HEADER}")
    named = [sheet for sheet in sheets if squashed(sheet.title) == squashed(assignment)]
    if len(named or sheets) > 1:
        raise OopdeckError(
            f"{file} has adjustments on several tabs: {', '.join(s.title for s in sheets)}. Name "
            "one as the --assignment is named, or save it as a file of its own."
        )
    return (named or sheets)[0]


def _header_faults(
    file: Path, titles: list[str], unread: list[str], columns: list[str]
) -> list[str]:
    faults = [f"{file}: there are two `{c}` columns." for c in columns if titles.count(c) > 1]
    missing = {_column(column): column for column in columns if column not in titles}
    likely = [column for column in missing if column not in SHORT_WORDS]
    for title in unread:
        others = [column for column in missing if _column(title) in OTHER_NAMES.get(column, ())]
        for meant in others or get_close_matches(_column(title), likely, 1, 0.8):
            sign = ", with a minus on points to take off" if meant == "add" else ""
            faults.append(f'{file}: "{title}" is not a column. Call it `{missing[meant]}`{sign}.')
    if not faults and len(missing) == len(columns) - 1:
        faults.append(f"{file} {NO_HEADER}")
    return faults


def _other_weeks(file: Path, sheet: Sheet, assignment: str) -> Iterator[str]:
    for n, title in enumerate(sheet.header):
        names = {squashed(row[n]): row[n].strip() for row in sheet.rows if squashed(row[n])}
        names.pop(squashed(title), None)  # the header again
        if _column(title) == "assignment" and assignment:
            is_mixed = bool(names.keys() - {squashed(assignment)})
        else:
            is_mixed = _column(title) in ("assignment", "week", "lab") and len(names) > 1
        if is_mixed:
            yield (
                f'{file}: "{title}" is not read, so the rows for {", ".join(names.values())} '
                "would all apply to this assignment. Keep a file, or a tab, for each."
            )


def refuse(faults: list[str]) -> None:
    if not faults:
        return
    lines = faults[:MOST_FAULTS]
    if len(faults) > MOST_FAULTS:
        lines.append(f"And {len(faults) - MOST_FAULTS} more.")
    raise OopdeckError("\n".join([*lines, "Nothing was changed."]))


def _column(title: str) -> str:
    name = re.sub(r"[ -]+", "_", tidy(title).strip("*: "))
    return SPELLINGS.get(name, name)


def _is_header(row: list[str]) -> bool:
    titles = {_column(cell) for cell in row}
    return "student" in titles and len(titles - {""}) > 1


class _RowReader:
    def __init__(self, file: str, number: int, cells: dict[str, str], max_score: int) -> None:
        self.faults: list[str] = []
        self._file = file
        self._number = number
        self._cells = cells
        self._max_score = max_score

    def read(self, criteria: Mapping[str, float]) -> Adjustment:
        return Adjustment(
            self._file,
            self._number,
            plain_id(self._cells["student"]),
            total=self._cell("total", self._total, "a number of points that is 0 or more"),
            add=self._cell("add", self._points, "a number of points, such as 2 or -1.5"),
            late=self._cell("late", _extension, "`excused`, or a number of days"),
            days_late=self._cell("days_late", _days, "a number of days, and 0 for on time"),
            same_as="" if self._is_blank("same_as") else plain_id(self._cells["same_as"]),
            accept=self._cell("accept", _yes_or_no, "`yes`, `no` or nothing"),
            use="" if self._is_blank("use") else self._text("use").replace("\\", "/"),
            marks=tuple(self._marks(criteria)),
            comment=self._text("comment"),
            line=self._line(),
            staff_note=self._text("staff_note"),
            work=self._cell("work", _work, "the code that grades.csv has, or nothing") or "",
            cells=self._cells,
        )

    def _text(self, column: str) -> str:
        text = re.sub(r"\r\n?", "\n", self._cells.get(column, ""))
        return re.sub(r"^'(?=[-+=@])", "", text)  # a spreadsheet's guard against a formula

    def _line(self) -> tuple[str, int] | None:
        if self._is_blank("line"):
            return None
        if found := re.fullmatch(r"(.+?) *: *([1-9]\d{0,5})", self._text("line")):
            return found[1].replace("\\", "/").removeprefix("stages/"), int(found[2])
        self._fault("line", "a file and a line, such as card.py:12")
        return None

    def _marks(self, criteria: Mapping[str, float]) -> Iterator[tuple[str, float]]:
        for name, most in criteria.items():
            if self._is_blank(name):
                continue
            points = _points_out_of(self._plain(name), most)
            if points is None or not 0 <= points <= most:
                self._fault(name, f"a number of points from 0 to {most:g}")
            else:
                yield name, points

    def _plain(self, column: str) -> str:
        return tidy(self._cells[column])

    def _fault(self, column: str, wanted: str) -> None:
        where, cells = f"{self._file}:{self._number}", self._cells
        self.faults.append(
            f'{where}: {cells["student"]}: `{column}` is "{cells[column]}". Give {wanted}.'
        )

    def _is_blank(self, column: str) -> bool:
        return tidy(self._cells.get(column, "")) in BLANK

    def _cell(self, column: str, read: Callable[[str], T | None], wanted: str) -> T | None:
        if self._is_blank(column):
            return None
        value = read(self._plain(column))
        if value is None:
            self._fault(column, wanted)
        return value

    def _points(self, cell: str) -> float | None:
        return None if "/" in cell else _points_out_of(cell, self._max_score)

    def _total(self, cell: str) -> float | None:
        points = _points_out_of(cell, self._max_score)
        return None if points is None or points < 0 else points


def _points_out_of(cell: str, most: float) -> float | None:
    number = _number(re.sub(rf" ?(points?|pts?|/ ?{most:g})$", "", cell), most / 100)
    return None if number is None else rounded(number)


def _work(cell: str) -> str | None:
    return cell if re.fullmatch(r"w[0-9a-f]{8}|none", cell) else None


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
    return _days(cell)


def _days(cell: str) -> float | None:
    days = _number(re.sub(r" ?d(ays?)?$", "", cell))
    return None if days is None or days < 0 else days


def _yes_or_no(cell: str) -> bool | None:
    return True if cell in YES else False if cell in NO else None
