"""Reads the roster, and looks people up on it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from ...errors import OopdeckError
from ...reports.class_rows import Row
from ...submission.label import EMAIL
from ..lms import ADAPTERS, FOLDERS, Lms
from ..lms.export import Target
from ..name_matching import name_key, run_together, words
from ..spreadsheet import Sheet, read_sheets
from .filling import Filled, fill_in

Kind = Literal["id", "alias", "name", "run together", "group"]


class Roster:
    """It is read at once, so that a wrong file is known before anyone is graded.

    A place is a position in `people`. With `keep_existing`, no grade in it is replaced.
    """

    def __init__(
        self,
        file: Path,
        column: str | None,
        max_score: int,
        keep_existing: bool = False,
        assignment: str = "",
    ) -> None:
        self.file = file
        self.lms, sheet = _read_sheet(file)
        self.layout = self.lms.read_export(file, sheet, Target(max_score, column or "", assignment))
        self.people = self.layout.people
        if not self.people:
            raise OopdeckError(f"{file} lists no students.")
        self._max_score = max_score
        self._keep_existing = keep_existing
        self._index: dict[tuple[Kind, str], set[int]] = defaultdict(set)
        for place, person in enumerate(self.people):
            entries: dict[Kind, Sequence[str]] = {
                "id": [person.id],
                "alias": person.aliases,
                "name": [person.name],
                "run together": list(run_together(person.name)),
                "group": [person.group],
            }
            for kind, texts in entries.items():
                for text in texts:
                    self._index[kind, _key(kind, text)].add(place)
        self._has_ids = any(person.id for person in self.people)

    def has_ids_of(self, lms: Lms) -> bool:
        """Whether it has the ids that this LMS's download uses."""
        return lms is self.lms and self._has_ids

    def find(self, kind: Kind, text: str) -> set[int]:
        key = _key(kind, text)
        return self._index.get((kind, key), set()) if key else set()

    def fill(self, rows: Sequence[Row], places: Sequence[Sequence[int]]) -> Filled:
        """`places` has, for each row, everybody on the roster that it could be."""
        return fill_in(self.lms, self.layout, rows, places, self._max_score, self._keep_existing)


def _key(kind: Kind, text: str) -> str:
    if kind in ("id", "alias"):
        return text.casefold()
    return " ".join(words(text)) if kind == "group" else name_key(text)


def _read_sheet(file: Path) -> tuple[Lms, Sheet]:
    """An LMS's export; or else a list of names or addresses, with a header or without."""
    for sheet in read_sheets(file, lambda row, below: _exporter(row, below) is not None):
        if lms := _exporter(sheet.header, sheet.rows[0] if sheet.rows else []):
            return lms, sheet
    for sheet in read_sheets(
        file, lambda row, below: FOLDERS.is_export(row, below) or _has_address(row)
    ):
        if _has_address(sheet.header):
            titles = ["email" if _has_address([cell]) else "name" for cell in sheet.header]
            sheet = replace(sheet, header=titles, rows=[sheet.header, *sheet.rows])
        return FOLDERS, sheet
    raise OopdeckError(
        f"{file} has no header that oopdeck knows. Give your LMS's export of its gradebook, as it "
        "came, or a list with the columns `name` and `email`."
    )


def _exporter(header: list[str], first_row: list[str]) -> Lms | None:
    return next((lms for lms in reversed(ADAPTERS) if lms.is_export(header, first_row)), None)


def _has_address(row: list[str]) -> bool:
    return any(EMAIL.fullmatch(cell.strip()) for cell in row)
