"""Saves the term's table, and keeps an earlier one that a person has edited."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ...errors import OopdeckError
from ...reports.term_table import LAST, Term, term_csv
from ..output.folder import STATE, set_aside

TABLES = "tables"  # in each week's folder: an empty file named for each table that had that week


def save_term(term: Term, file: Path, folders: Sequence[Path]) -> list[str]:
    """Return what there is to say. `folders` are the weeks'."""
    if file.is_dir():
        raise OopdeckError(f"{file} is a folder. Give --out the name of a file.")
    content = term_csv(term).encode("utf-8", "replace")
    before = file.read_bytes() if file.is_file() else b""
    weeks = ", ".join(title for title, _ in term.weeks)
    lines = [f"{file} has {len(term.lines)} students: {weeks}.", *term.remarks]
    is_ours = any(_record(folder, before).is_file() for folder in folders)
    if before.strip() and before != content and not is_ours:
        if not any(column.encode() in before for column in LAST if "_" in column):
            raise OopdeckError(
                f"{file} is not a table that `gradebook` wrote. Give --out a new name."
            )
        lines.append(f"You may have edited {file}, so it is kept as {set_aside(file)}")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)
    for folder in folders:
        with suppress(OSError):  # a week that cannot be written to only costs a spare copy
            _record(folder, content).parent.mkdir(exist_ok=True)
            _record(folder, content).touch()
    return lines


def _record(folder: Path, table: bytes) -> Path:
    return folder / STATE / TABLES / hashlib.sha256(table).hexdigest()[:32]
