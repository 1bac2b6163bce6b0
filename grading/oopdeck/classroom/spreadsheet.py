"""Reads a table however a spreadsheet saved it: as CSV of any kind, or as a workbook."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path
from typing import Any

from ..course.decoding import to_text
from ..errors import OopdeckError

WORKBOOK = b"PK\x03\x04"
NOT_TEXT = (b"\xd0\xcf\x11\xe0", b"%PDF")
SAVE_AGAIN = "is not a CSV file or an .xlsx workbook. In your spreadsheet, save it as CSV."
TITLE_ROWS = 30  # the most that may come before the header
Rows = list[tuple[int, list[str]]]  # each with its line's number


@dataclass(frozen=True)
class Sheet:
    header: list[str]
    rows: list[list[str]]  # none blank, and each as long as the header
    lines: list[int] = field(default_factory=list)  # where each row is in the file
    title: str = ""  # of its tab, in a workbook


def tidy(cell: str) -> str:
    """A cell as it is compared: without case, or spaces and marks between its words."""
    plain = unicodedata.normalize("NFKC", cell).casefold()
    return " ".join(re.split(r"[\s_\u200b\ufeff]+", plain)).strip()


def squashed(name: str) -> str:
    """The same for "Week 1" and "week1"."""
    return re.sub(r"[\W_]", "", name.casefold())


def plain_id(cell: str) -> str:
    """An id, less what a spreadsheet adds to a number."""
    cell = re.sub(r'^="(.*)"$', r"\1", re.sub(r"[\u200b\ufeff]", "", cell).strip())
    cell = re.sub(r"^([\d.,\s]+)[.,]0{1,2}$", r"\1", cell.lstrip("'#"))
    is_grouped = re.fullmatch(r"[1-9]\d{0,2}([.,\s])\d{3}(\1\d{3})*", cell)
    return re.sub(r"\D", "", cell) if is_grouped else cell


def read_sheets(file: Path, is_header: Callable[[list[str], list[str]], bool]) -> Iterator[Sheet]:
    """Each tab that has a header, the open one first. `is_header` is given a row and the next."""
    try:
        data = file.read_bytes()
    except OSError as error:
        raise OopdeckError(f"{file}: cannot be read: {error.strerror}") from error
    is_workbook = data.startswith(WORKBOOK)
    for title, table in (_worksheets if is_workbook else _csv_readings)(file, data):
        rows = [(line, row) for line, row in table if any(map(tidy, row))]
        for position, (_, row) in enumerate(rows[:TITLE_ROWS]):
            below = rows[position + 1 :]
            if is_header(row, below[0][1] if below else []):
                yield replace(_squared(file, row, below), title=title)
                if not is_workbook:  # its other readings are of the same table
                    return
                break


def _csv_readings(file: Path, data: bytes) -> Iterator[tuple[str, Rows]]:
    text = _read_text(file, data)
    for delimiter in ",;\t|":
        # Spaces are part of a cell, unless whoever typed the file put one after every comma.
        is_padded = any(
            line.count(delimiter) == line.count(f"{delimiter} ") > 0 and '"' not in line[:1]
            for line in text.splitlines()[:TITLE_ROWS]
        )
        lines = io.StringIO(text, newline="")
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=is_padded)
        try:
            yield "", [(reader.line_num, row) for row in reader]
        except csv.Error as error:
            raise OopdeckError(f"{file}:{reader.line_num}: cannot be read: {error}") from error


def _worksheets(file: Path, data: bytes) -> Iterator[tuple[str, Rows]]:
    import openpyxl  # slow to import, and seldom needed

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and extensions that are not read
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), data_only=only) for only in (True, False)
            )
    except Exception as error:  # it has as many ways to fail as zip and XML together
        raise OopdeckError(f"{file} {SAVE_AGAIN}") from error
    for sheet in sorted(values.worksheets, key=lambda sheet: sheet is not values.active):
        rows = [
            (line, [_shown(cell, formulas[sheet.title][cell.coordinate].value) for cell in row])
            for line, row in enumerate(sheet.iter_rows(), 1)
        ]
        yield sheet.title, rows


def _shown(cell: Any, formula: object) -> str:
    """A workbook's cell, as text. A formula that was never worked out is not a blank."""
    value = cell.value
    if value is None:
        return "" if formula is None or cell.data_type == "str" else str(formula)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if "%" in cell.number_format:
        return f"{value * 100:.12g}%"
    if set(cell.number_format) == {"0"}:  # an id that is shown with its leading zeros
        return f"{value:.15g}".zfill(len(cell.number_format))
    return f"{value:.15g}"


def _read_text(file: Path, data: bytes) -> str:
    if data.startswith(NOT_TEXT):
        raise OopdeckError(f"{file} {SAVE_AGAIN}")
    return to_text(data).replace("\0", "").rstrip("\x1a")


def _squared(file: Path, header: list[str], rows: Rows) -> Sheet:
    named = [position for position, cell in enumerate(header) if cell.strip()]
    first, end = named[0], named[-1] + 1
    for line, row in rows:
        if any(cell.strip() for cell in row[end:]):
            raise OopdeckError(
                f"{file}:{line}: this row has more cells than the header, so its columns cannot "
                "be trusted. Put quotes round a cell that holds a comma, or export the file again."
            )
    titles = [cell.strip() for cell in header[first:end]]
    cells = [(row + [""] * end)[first:end] for _, row in rows]
    return Sheet(titles, cells, [line for line, _ in rows])


def read_number(cell: str) -> Decimal | None:
    """As the LMSs write numbers: the last comma or dot is the decimal mark."""
    found = re.fullmatch(r"(\d[\d.,]*?)(?:[.,](\d+))?", re.sub(r"[\s']", "", cell))
    return Decimal(f"{re.sub('[.,]', '', found[1])}.{found[2] or 0}") if found else None
