"""What a file has of the reference's own text, beyond the skeleton."""

import re
from dataclasses import dataclass
from functools import lru_cache

from .course_text import ENOUGH, CourseText
from .traits import PROSE, Scan

SHORTEST_FILE = 8  # lines beyond the skeleton; a shorter answer is often written the same way
MOST = 0.75  # of the lines of both files


@dataclass(frozen=True)
class Finding:
    """One shared thing, by its lines in the two files."""

    weight: float
    what: str
    here: tuple[int, ...]
    there: tuple[int, ...]


def compare_with_reference(course: CourseText, found: Scan, path: str) -> list[Finding]:
    reference = course.reference_scans[path]
    findings = [
        Finding(weight, f"the reference's {trait.kind}", (found.traits[trait],), (line,))
        for trait, line in reference.traits.items()
        if trait in found.traits and (weight := course.weight(trait))
    ]
    ours_as_typed = set(found.own_lines.values())
    if 2 * len(ours_as_typed & course.reference_lines) < len(ours_as_typed):
        return findings  # as most do, and it spares masking them
    their_lines, our_lines = (_without_messages(each) for each in (reference, found))
    theirs, ours = set(their_lines.values()), set(our_lines.values())
    shared = theirs & ours
    if not shared or len(shared) < MOST * max(len(theirs), len(ours)):
        return findings
    here = tuple(number for number, line in our_lines.items() if line in shared)
    there = tuple(number for number, line in their_lines.items() if line in shared)
    weight = 0.5 * len(course.long_lines.intersection(found.own_lines[number] for number in here))
    what = f"{len(there)} of the reference's {len(reference.own_lines)} lines beyond the skeleton"
    if ours <= theirs:
        what += ", and no others"
        weight = max(weight, ENOUGH) if len(here) >= SHORTEST_FILE else weight
    if not {found.own_lines[number] for number in here} <= set(reference.own_lines.values()):
        what += ", but for the words of its messages"
    return [Finding(weight, what, here, there), *findings]


def _without_messages(found: Scan) -> dict[int, str]:
    return {number: _masked(line) for number, line in found.own_lines.items()}


@lru_cache(maxsize=2048)
def _masked(line: str) -> str:
    """A message is a string with a space in it, or any string in a `raise`."""
    is_raise = line.startswith("raise ")
    masked = PROSE.sub(lambda string: '"…"' if is_raise or " " in string[0] else string[0], line)
    return re.sub(r'\bf"…"', '"…"', masked)
