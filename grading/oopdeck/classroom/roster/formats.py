"""Tells the LMSs' exports apart."""

import re
from collections.abc import Callable
from pathlib import Path

from ...errors import OopdeckError
from ..spreadsheet import Sheet, read_sheets, tidy
from .canvas import read_canvas
from .layout import Layout
from .moodle import PARTICIPANT, read_gradebook, read_worksheet
from .titled import LAST_COLUMN, read_blackboard, read_brightspace

Reader = Callable[[Path, Sheet, str | None, int], Layout]


def read_layout(file: Path, column: str | None, max_score: int) -> Layout:
    sheet = next(read_sheets(file, lambda row, below: _reader(row, below) is not None), None)
    if sheet is None:
        raise OopdeckError(
            f"{file} has no header that oopdeck knows. Give Canvas's gradebook export (Student, "
            "ID, Section), Moodle's grading worksheet (Identifier, Grade) or gradebook export "
            "(First name, Email address), Blackboard's (Last Name, Username) or Brightspace's "
            "(End-of-Line Indicator)."
        )
    read = _reader(sheet.header, sheet.rows[0] if sheet.rows else []) or read_worksheet
    layout = read(file, sheet, column, max_score)
    if not layout.people:
        raise OopdeckError(f"{file} lists no students.")
    return layout


def _reader(row: list[str], below: list[str]) -> Reader | None:
    titles = {tidy(cell) for cell in row}
    if {"id", "section"} <= titles and titles & {"student", "lastname"}:
        return read_canvas
    if "identifier" in titles and len(titles) > 2:
        return read_worksheet
    if LAST_COLUMN in titles and len(titles) > 2:
        return read_brightspace
    if len(row) > 3 and any(re.search(r"\] ?\|\d+$", title) for title in titles):
        return read_blackboard
    if {"first name", "email address"} <= titles:
        return read_gradebook
    if {"last name", "username"} <= titles:
        return read_blackboard
    is_translated = len(row) > 5 and all(re.fullmatch(r"\D+", cell) for cell in row)
    is_worksheet = is_translated and below and PARTICIPANT.fullmatch(below[0].strip())
    return read_worksheet if is_worksheet else None
