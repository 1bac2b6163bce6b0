"""A class's grading, for an instructor at a terminal."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import median

from .class_rows import Summary, who
from .plain_text import harmless

MOST_LINES = 12


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal; in a log, a line for each tenth."""
    if not sys.stderr.isatty():
        yield _log_progress
        return
    from rich import progress
    from rich.console import Console

    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn()
    console = Console(stderr=True)
    with progress.Progress("Grading", *columns, console=console, transient=True) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _log_progress(done: int, total: int) -> None:
    if 10 * done // total > 10 * (done - 1) // total:
        print(f"Grading {done}/{total}", file=sys.stderr, flush=True)


def print_summary(summary: Summary) -> None:
    rows = summary.rows
    totals = [row.total for row in rows if row.total is not None]
    source = f" from a {summary.lms} download" if summary.lms else ""
    reused = f" ({summary.reused} unchanged, so not run again)" if summary.reused else ""
    assignment = f" for {summary.assignment}" if summary.assignment else ""
    graded = sum(row.standing != "not graded" for row in rows)
    lines = [f"Graded {graded} of {len(rows)} submissions{assignment}{source}{reused}."]
    if totals:
        lines.append(f"The median is {median(totals):g}/{summary.max_score}.")
    if flagged := [row for row in rows if row.flags]:
        lines += ["", f"Flagged for you to look at: {len(flagged)}"]
        lines += _some([f"  {who(row)}: {row.note}" for row in flagged], "in the report")
        if any(not row.holds for row in flagged):
            lines.append("Settle each in the report, or by `accept` or a `total` for --adjust.")
        if any(row.rivals for row in flagged):
            lines.append("To choose between two files, put the path of one in `use`.")
    if unmarked := sum(bool(row.unmarked) for row in rows):
        lines += ["", f"Waiting for your marks, and so without a grade: {unmarked}"]
        lines.append("Mark them in the report, save your decisions, and give those to --adjust.")
    if others := Counter(row.course_note for row in rows if row.course_note):
        lines += ["", f"Made with another course than this one: {others.total()}"]
        lines += _some(
            [f"  {count}: {note}" for note, count in others.most_common()], "in the report"
        )
    if summary.remarks:
        lines += ["", *summary.remarks]
    lines += [
        "",
        f"Report:   {summary.report}",
        f"Grades:   {summary.grades}",
        f"Feedback: {summary.feedback}",
    ]
    print(harmless("\n".join(line.replace("\n", " ") for line in lines)))


def _some(lines: list[str], where: str) -> list[str]:
    extra = len(lines) - MOST_LINES
    return lines if extra <= 0 else [*lines[:MOST_LINES], f"  and {extra} more, {where}"]
