"""What `oopdeck submit` packed, and what that scores."""

from collections.abc import Collection, Sequence

from rich.text import Text

from ..course import Course
from ..result import Result
from .course_map import render_map, render_problems
from .plain_text import harmless
from .terminal import make_console


def print_receipt(
    course: Course, result: Result, file: str, left_out: Sequence[str], borrowed: Collection[str]
) -> None:
    console = make_console()
    lines = [render_map(course, result, borrowed), Text()]
    lines += render_problems(result, console.width)
    if left_out:
        lines.append(Text("Left out, because only Python files are handed in:", "yellow"))
        lines += [*(Text(f"  {harmless(path)}") for path in left_out), Text()]
    if borrowed:
        lines.append(Text("A borrowed stage is handed in, and scored, as you wrote it.", "yellow"))
    lines.append(Text(f"This zip scores {result.score}/{result.max_score}.", "bold"))
    if not result.passed:
        lines.append(Text("`oopdeck check` shows what is left. After a change, submit again."))
    lines.append(Text(f"Nothing has been sent. Next: hand in {harmless(file)}", "bold"))
    console.print(Text("\n").join(lines))
