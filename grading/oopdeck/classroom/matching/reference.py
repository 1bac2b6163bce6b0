"""What a file has of the reference's own text, beyond the skeleton."""

from dataclasses import dataclass

from .course_text import ENOUGH, CourseText
from .traits import Scan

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
    theirs, ours = set(reference.own_lines.values()), set(found.own_lines.values())
    shared = theirs & ours
    if not shared or len(shared) < MOST * max(len(theirs), len(ours)):
        return findings
    here = tuple(number for number, line in found.own_lines.items() if line in shared)
    there = tuple(number for number, line in reference.own_lines.items() if line in shared)
    weight = 0.5 * len(shared & course.long_lines)
    what = f"{len(there)} of the reference's {len(reference.own_lines)} lines beyond the skeleton"
    if ours <= theirs:
        what += ", and no others"
        weight = max(weight, ENOUGH) if len(here) >= SHORTEST_FILE else weight
    return [Finding(weight, what, here, there), *findings]
