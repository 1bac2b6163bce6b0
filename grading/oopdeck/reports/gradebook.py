"""grades.csv, and CSV that a spreadsheet opens safely."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

from ..course import Stage
from .class_rows import Row
from .plain_text import harmless

# A spreadsheet set to semicolons or tabs starts a new cell at each, even inside these quotes.
FORMULA = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\s\"]*[=+\-@＝＋－＠])")
NUMBER_OR_DASH = re.compile(r"\s*-[\d.,]*\s*")


def inert(cell: str) -> str:
    """The cell, with an apostrophe wherever a formula could begin."""
    return cell if NUMBER_OR_DASH.fullmatch(cell) else FORMULA.sub("'", cell)


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """With the byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return f"\ufeff{text.getvalue()}"


def gradebook(
    stages: Sequence[Stage], rows: Sequence[Row], has_decisions: bool, criteria: Mapping[str, int]
) -> str:
    """The scores of a student who was not graded are blank, which is not 0."""
    maximum = sum(stage.points for stage in stages) + sum(criteria.values())
    header = ["student", "id", "late", *(stage.id for stage in stages)]
    header += [*map(plain_cell, criteria), "total", "max", "note"]
    if has_decisions:
        header += ["raw", "comment", "staff_note", "work", "name"]
    lines = [
        [
            plain_cell(row.student.name),
            plain_cell(row.student.id),
            "yes" if row.student.late else "",
            *(row.scores or [""] * len(stages)),
            *map(row.marks.get, criteria),
            row.total,
            maximum,
            plain_cell(row.note),
            row.raw,
            plain_cell(row.comment),
            plain_cell(row.staff_note),
            row.work,
            plain_cell(row.name),  # the roster's: Canvas runs a name's words together
        ]
        for row in rows
    ]
    return csv_text([header, *(line[: len(header)] for line in lines)])


def plain_cell(cell: str) -> str:
    return inert(harmless(cell).replace("\n", " ").replace("\t", " "))
