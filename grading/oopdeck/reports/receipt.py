"""What `oopdeck submit` packed, and what that scores."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from rich.text import Text

from ..course import Course
from ..result import Result
from ..submission.find import DATA_BYTES, DATA_FILES
from .class_rows import add_up
from .course_map import render_map, render_problems
from .plain_text import harmless
from .prose import wrap
from .terminal import make_console, print_lines

MOST_FILES = 10
OVER_THE_LIMIT = f"over the limit for other files ({DATA_FILES} files, {DATA_BYTES // 10**6} MB)"


@dataclass(frozen=True)
class Scoring:
    """How the instructor marks it, where a marks file says."""

    assignment: str = ""
    earned: Mapping[str, float] | None = None  # by task; the result rounds partial credit down
    assignments: Sequence[str] = ()


def print_receipt(
    course: Course,
    result: Result,
    file: str,
    left_out: Sequence[str],
    borrowed: Collection[str],
    data: Sequence[str] = (),
    warnings: Sequence[str] = (),
    scoring: Scoring | None = None,
) -> None:
    console, scoring = make_console(), scoring or Scoring()
    lines = [render_map(course, result, borrowed), Text()]
    lines += render_problems(result, console.width)
    for warning in warnings:
        lines += [*wrap(f"Warning: {warning}", console.width, style="yellow"), Text()]
    lines += _files("Also in the zip, because your code may read them:", data, "")
    lines += _files(f"Left out, because they are {OVER_THE_LIMIT}:", left_out, "yellow")
    if borrowed:
        lines.append(Text("A borrowed stage is handed in, and scored, as you wrote it.", "yellow"))
    score = add_up(scoring.earned.values()) if scoring.earned else result.score
    which = harmless(f" for {scoring.assignment}") if scoring.assignment else ""
    lines.append(Text(f"This zip scores {score}/{result.max_score}{which}.", "bold"))
    if score != result.score:
        lines.append(Text("That counts parts of a point, which the list above leaves out."))
    if scoring.assignments and not scoring.assignment:
        names = ", ".join(scoring.assignments)
        advice = f"For one assignment's score, add --assignment and one of: {names}"
        lines += wrap(advice, console.width)
    if not result.passed:
        lines.append(Text("`oopdeck check` shows what is left. After a change, submit again."))
    lines.append(Text(f"Nothing has been sent. Next: hand in {harmless(file)}", "bold"))
    print_lines(console, lines)


def _files(heading: str, paths: Sequence[str], style: str) -> list[Text]:
    listed = [Text(f"  {harmless(path)}") for path in paths[:MOST_FILES]]
    if len(paths) > MOST_FILES:
        listed.append(Text(f"  and {len(paths) - MOST_FILES} more"))
    return [Text(heading, style), *listed, Text()] if paths else []
