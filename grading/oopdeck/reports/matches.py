"""What two pieces of work have in common, as the instructor sees it. No student does."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .class_rows import Row
from .excerpts import Listing
from .gradebook import csv_text, inert
from .plain_text import harmless

REFERENCE = "the reference"
COLUMNS = "student id other other_id shared place other_place text other_text students".split()


@dataclass(frozen=True)
class Side:
    """Where one of the two has it."""

    line: int
    listing: Listing

    @property
    def place(self) -> str:
        return f"{self.listing.path}:{self.line}"

    @property
    def text(self) -> str:
        return self.listing.lines[self.line - self.listing.first].strip()


@dataclass(frozen=True)
class Evidence:
    what: str  # such as "the same comment"
    here: Side
    there: Side
    holders: int | None = None  # how many in the class have it; not counted for the reference


@dataclass(frozen=True)
class Match:
    row: Row
    other: Row | None  # None is the reference
    evidence: tuple[Evidence, ...]  # the most telling first
    is_earlier: bool = False  # whether the other is of an earlier term, and has no page


def matches_csv(matches: Sequence[Match]) -> str:
    """A row for each thing that is shared."""
    rows = [COLUMNS]
    for match in matches:
        who = [match.row.name, match.row.student.id]
        who += [match.other.name, match.other.student.id] if match.other else [REFERENCE, ""]
        for item in match.evidence:
            places = [item.here.place, item.there.place, item.here.text, item.there.text]
            cells = [*who, item.what, *places, str(item.holders or "")]
            rows.append([inert(" ".join(harmless(cell).split())) for cell in cells])
    return csv_text(rows)


def summary_line(matches: Sequence[Match], file: Path) -> str:
    others = {match.other.stem for match in matches if match.other and not match.is_earlier}
    count = len(others | {match.row.stem for match in matches})
    who = "1 submission shares" if count == 1 else f"{count} submissions share"
    what = "unusual text or structure with another or with the reference"
    return f"{who} {what}. No grade is changed: {file}"
