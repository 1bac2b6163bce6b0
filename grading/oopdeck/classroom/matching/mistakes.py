"""The mistakes in a submission that few would make in the same way."""

from collections import defaultdict
from collections.abc import Iterator

from ...reports.excerpts import block_around
from ...result import CheckResult, Result
from .course_text import CourseText
from .traits import Scan, Trait, bare_layout, layout_of, numbers_in

Failures = list[tuple[CheckResult, int]]  # each with its line


def failures_by_file(result: Result) -> dict[str, Failures]:
    """The first failure at each place."""
    failed = [c for stage in result.stages for c in stage.checks if c.status == "failed"]
    by_file: dict[str, Failures] = defaultdict(list)
    for where, check in {check.where or "": check for check in reversed(failed)}.items():
        path, _, line = where.rpartition(":")
        if line.isdecimal():
            by_file[path].append((check, int(line)))
    return by_file


def mistakes(
    course: CourseText, text: str, found: Scan, failures: Failures
) -> Iterator[tuple[Trait, int]]:
    """Each function that fails a check, whatever its variables are called, and a line of it.

    One slip that the tutor knows by name is a mistake that many make. A number from nowhere is odd.
    """
    for check, number in failures:
        lines = text.split("\n")
        span = block_around(lines, number) if 0 < number <= len(lines) else ()
        own = {n: found.own_lines[n] for n in span if n in found.own_lines}
        odd = [n for n, line in own.items() if numbers_in(line) - course.usual_numbers]
        unusual = [n for n, line in own.items() if bare_layout(line) not in course.usual_layouts]
        if odd or len(unusual) > bool(check.misconception):
            code = "\n".join(own.values())
            key = f"{check.id} {layout_of(code)!r} {sorted(numbers_in(code))}"
            yield Trait("odd mistake" if odd else "mistake", key), (odd or unusual)[0]
