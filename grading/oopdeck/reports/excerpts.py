"""Which lines of a student's file a page shows."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from ..result import CheckResult

MOST_LINES = 60  # of one function; past that, only the lines round those that are named
LINES_AROUND = 8
MOST_CHARACTERS = 40_000  # of one file; a finished one has about 2,000
LONGEST_LINE = 300
DEFINITION = re.compile(r"\s*(async def|def|class) ")


@dataclass(frozen=True)
class Listing:
    path: str
    first: int  # the number of its first line
    lines: list[str]
    marked: frozenset[int] = frozenset()


def whole(path: str, text: str) -> Listing:
    cut = "\n[the rest of the file is not shown]" if len(text) > MOST_CHARACTERS else ""
    return Listing(path, 1, (text[:MOST_CHARACTERS].rstrip("\n") + cut).split("\n"))


def excerpts(code: Mapping[str, str], check: CheckResult) -> list[Listing]:
    """The whole function round each line that a failure names, the one that it points at first."""
    named: dict[str, list[int]] = {}
    for path, number in _places(code, check):
        named.setdefault(path, []).append(number)
    listings: list[Listing] = []
    for path, numbers in named.items():
        lines = code[path].rstrip("\n").split("\n")
        marked = frozenset(min(max(number, 1), len(lines)) for number in numbers)
        shown: set[int] = set()
        for number in sorted(marked, key=lambda number: number != numbers[0]):
            if number not in shown:
                span = block_around(lines, number)
                shown.update(span)
                listings.append(listing_of(path, lines, span, marked))
    return listings[:3]


def listing_of(path: str, lines: list[str], span: range, marked: frozenset[int]) -> Listing:
    shown = [
        line if len(line) <= LONGEST_LINE else f"{line[:LONGEST_LINE]}…"
        for line in lines[span.start - 1 : span.stop - 1]
    ]
    return Listing(path, span.start, shown, marked)


def block_around(lines: list[str], number: int) -> range:
    """The numbers of the function or class that a line is in.

    It goes by indentation, since the file may not parse.
    """
    at = number - 1
    start = _definition_above(lines, at)
    if start is None:
        return range(max(1, number - 3), min(len(lines), number + LINES_AROUND) + 1)
    end = next((n for n in range(at + 1, len(lines)) if _ends(lines[n], lines[start])), len(lines))
    while end > at + 1 and not lines[end - 1].strip():
        end -= 1
    if start < at and end - start > MOST_LINES:
        start, end = max(start, at - LINES_AROUND), min(end, at + LINES_AROUND + 1)
    elif start == at:  # the fault may be on any of its lines
        end = min(end, start + 5 * MOST_LINES)
    while start and lines[start - 1].lstrip().startswith("@"):
        start -= 1
    return range(start + 1, end + 1)


def _places(code: Mapping[str, str], check: CheckResult) -> list[tuple[str, int]]:
    path, _, number = (check.where or "").rpartition(":")
    if path not in code or not number.isdecimal():
        return []
    places = [(path, int(number))]
    for place in [*check.stack, *filter(None, [check.look_at])]:
        path, _, number = place["where"].rpartition(":")
        if path in code and number.isdecimal():
            places.append((path, int(number)))
    return places


def _definition_above(lines: list[str], at: int) -> int | None:
    if DEFINITION.match(lines[at]):
        return at
    depth = _indent(lines[at]) if _is_code(lines[at]) else LONGEST_LINE
    for above in range(at - 1, -1, -1):
        if _is_code(lines[above]) and _indent(lines[above]) < depth:
            if DEFINITION.match(lines[above]):
                return above
            depth = _indent(lines[above])
    return None


def _ends(line: str, definition: str) -> bool:
    return _is_code(line) and _indent(line) <= _indent(definition)


def _is_code(line: str) -> bool:
    """Not a blank line, a comment or the end of a long signature, whose depth means nothing."""
    return line.strip()[:1] not in ("", "#", ")")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
