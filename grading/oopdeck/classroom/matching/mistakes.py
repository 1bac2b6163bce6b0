"""The mistakes in a submission that few would make in the same way."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ...reports.excerpts import block_around
from ...result import CheckResult, Result
from .course_text import CourseText
from .traits import Scan, Trait, bare_layout, layout_of, numbers_in

ROUND = re.compile(r"\d|\d+0|9+")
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

    One slip in the usual way of writing it is a mistake that many make. A number from nowhere is
    odd, unless it is a round one.
    """
    for check, number in failures:
        lines = text.split("\n")
        span = block_around(lines, number) if 0 < number <= len(lines) else ()
        own = {n: found.own_lines[n] for n in span if n in found.own_lines}
        for at, line in own.items():
            for odd in numbers_in(line) - course.usual_numbers:
                if not ROUND.fullmatch(odd):
                    yield Trait("odd mistake", f"{check.id} {odd}"), at
        unusual = [n for n, line in own.items() if bare_layout(line) not in course.usual_layouts]
        if len(unusual) > 1:
            code = "\n".join(own.values())
            yield Trait("mistake", f"{check.id} {layout_of(code)!r}"), unusual[0]
