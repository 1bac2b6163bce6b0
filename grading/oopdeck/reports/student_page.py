"""One student's failures beside their code: their feedback page, and their part of the report."""

import re
from dataclasses import dataclass
from functools import partial

from ..result import CheckResult, Result, StageResult, TaskResult
from .class_rows import Row
from .pages import environment

LINES_BEFORE, LINES_AFTER = 14, 16
MOST_CHARACTERS = 40_000  # of one file; a finished one has about 2,000
DEFINITION = re.compile(r"\s*(def|class) ")


@dataclass(frozen=True)
class Listing:
    path: str
    first: int  # the number of its first line
    lines: list[str]
    marked: int | None = None


def feedback_page(row: Row, result: Result, code: dict[str, str]) -> str:
    return _render("feedback.html", row, result, code, list(code))


def report_section(row: Row, result: Result, code: dict[str, str]) -> str:
    """Whole files only where a check failed or there is doubt, to keep the report small."""
    checks = (check for stage in result.stages for check in stage.checks)
    places = {(c.where or "").partition(":")[0] for c in checks if c.status != "todo"}
    paths = [path for path in code if path in places or any(path in d for d in row.doubts)]
    return _render("student.html", row, result, code, paths)


def _render(template: str, row: Row, result: Result, code: dict[str, str], paths: list[str]) -> str:
    return (
        environment()
        .get_template(template)
        .render(
            row=row,
            result=result,
            listings=[_whole(path, code[path]) for path in paths],
            excerpt=partial(_excerpt, code),
            failures=_failures,
        )
    )


def _failures(stage: StageResult, task: TaskResult) -> list[CheckResult]:
    """One that has a diagnosis teaches the most, so it comes first."""
    return sorted(stage.failures(task), key=lambda check: not check.diagnosis)


def _whole(path: str, text: str) -> Listing:
    cut = "\n[the rest of the file is not shown]" if len(text) > MOST_CHARACTERS else ""
    return Listing(path, 1, (text[:MOST_CHARACTERS].rstrip("\n") + cut).split("\n"))


def _excerpt(code: dict[str, str], where: str | None) -> Listing | None:
    """The function around a line. It goes by indentation, since the file may not parse."""
    path, _, number = (where or "").rpartition(":")
    if path not in code or not number.isdecimal():
        return None
    lines = code[path].rstrip("\n").split("\n")
    at = max(0, min(int(number), len(lines)) - 1)
    above = range(at, max(-1, at - LINES_BEFORE), -1)
    start = next((n for n in above if DEFINITION.match(lines[n])), max(0, at - 3))
    end = min(len(lines), at + LINES_AFTER)
    for n in range(at + 1, end):
        is_code = lines[n].strip() and not lines[n].strip().startswith(")")
        if (
            is_code
            and _indent(lines[n]) <= _indent(lines[start])
            and DEFINITION.match(lines[start])
        ):
            end = n
            break
    while end > at + 1 and not lines[end - 1].strip():
        end -= 1
    return Listing(path, start + 1, [line[:300] for line in lines[start:end]], at + 1)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
