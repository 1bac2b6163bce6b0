"""Reads a CSV file however a spreadsheet saved it."""

import codecs
import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from ..errors import OopdeckError

NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")
TITLE_ROWS = 30  # the most that may come before the header


@dataclass(frozen=True)
class Sheet:
    header: list[str]
    rows: list[list[str]]  # none blank, and each as long as the header


def tidy(cell: str) -> str:
    """A cell as it is compared: without case, or spaces and marks between its words."""
    return " ".join(re.split(r"[\s_\u200b\ufeff]+", cell.casefold())).strip()


def read_sheet(file: Path, is_header: Callable[[list[str], list[str]], bool]) -> Sheet | None:
    """`is_header` is given a row and the one after it. None if it accepts no row."""
    text = _read_text(file)
    for delimiter in ",;\t|":
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        try:
            rows = [(reader.line_num, row) for row in reader if any(cell.strip() for cell in row)]
        except csv.Error as error:
            raise OopdeckError(f"{file}:{reader.line_num}: cannot be read: {error}") from error
        for position, (_, row) in enumerate(rows[:TITLE_ROWS]):
            below = rows[position + 1 :]
            if is_header(row, below[0][1] if below else []):
                return _squared(file, row, below)
    return None


def _read_text(file: Path) -> str:
    try:
        data = file.read_bytes()
    except OSError as error:
        raise OopdeckError(f"{file}: cannot be read: {error.strerror}") from error
    if data.startswith(NOT_TEXT):
        raise OopdeckError(f"{file} is not a CSV file. In your spreadsheet, save it as CSV.")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    elif b"\0" in data[:4]:
        text = data.decode("utf-16-le" if data[0] else "utf-16-be", errors="replace")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    return text.lstrip("\ufeff").replace("\0", "").rstrip("\x1a")


def _squared(file: Path, header: list[str], rows: list[tuple[int, list[str]]]) -> Sheet:
    named = [position for position, cell in enumerate(header) if cell.strip()]
    first, end = named[0], named[-1] + 1
    for line, row in rows:
        if any(cell.strip() for cell in row[end:]):
            raise OopdeckError(
                f"{file}:{line}: this row has more cells than the header, so its columns cannot "
                "be trusted. Export the file again."
            )
    titles = [" ".join(cell.split()) for cell in header[first:end]]
    return Sheet(titles, [(row + [""] * end)[first:end] for _, row in rows])


def read_number(cell: str) -> Decimal | None:
    """As both LMSs write numbers: the last comma or dot is the decimal mark."""
    found = re.fullmatch(r"(\d[\d.,]*?)(?:[.,](\d+))?", re.sub(r"[\s']", "", cell))
    return Decimal(f"{re.sub('[.,]', '', found[1])}.{found[2] or 0}") if found else None
