"""The term's table: a row for each student, and a column for each week."""

import sys
from dataclasses import dataclass

from .class_rows import add_up
from .gradebook import csv_text, plain_cell
from .plain_text import harmless

FIRST, LAST = (
    ["student", "id"],
    ["total", "max", "stages_done", "tasks_passed", "tasks", "next", "note"],
)


@dataclass(frozen=True)
class Standing:
    """One student's, in one week."""

    total: float | None  # None while it is flagged
    words: str  # "graded", "review", "unmarked" or "not graded"
    is_late: bool
    passed: dict[str, dict[str, bool]]  # by stage, and then by task


@dataclass(frozen=True)
class Line:
    name: str
    id: str
    weeks: list[Standing | None]
    doubt: str = ""


@dataclass(frozen=True)
class Term:
    weeks: list[tuple[str, int]]  # each one's title and maximum
    lines: list[Line]
    remarks: list[str]


def term_rows(term: Term) -> list[list[str]]:
    """A week with no grade is blank, which is not 0. Students' text is not yet made safe."""
    stages: dict[str, dict[str, None]] = {}
    for number in range(len(term.weeks)):
        for week in filter(None, (line.weeks[number] for line in term.lines)):
            for stage, tasks in week.passed.items():
                stages.setdefault(stage, {}).update(dict.fromkeys(tasks))
    header = [*FIRST, *(title for title, _ in term.weeks), *LAST]
    return [header, *(_row(term, line, stages) for line in term.lines)]


def _row(term: Term, line: Line, stages: dict[str, dict[str, None]]) -> list[str]:
    totals = [week.total if week else None for week in line.weeks]
    # A task counts towards progress once it has passed in any week.
    passed = {
        task
        for week in filter(None, line.weeks)
        for tasks in week.passed.values()
        for task, has_passed in tasks.items()
        if has_passed
    }
    tasks = [task for own in stages.values() for task in own]
    notes = [
        f"{title}: {words}."
        for (title, _), week in zip(term.weeks, line.weeks, strict=True)
        if (words := _in_words(week))
    ]
    cells = [
        line.name,
        line.id,
        *("" if total is None else total for total in totals),
        add_up(total or 0 for total in totals),
        sum(most for _, most in term.weeks),
        sum(passed.issuperset(own) for own in stages.values()),
        len(passed),
        len(tasks),
        next((f"task {task}" for task in tasks if task not in passed), ""),
        " ".join([*notes, line.doubt]).strip(),
    ]
    return [str(cell) for cell in cells]


def _in_words(week: Standing | None) -> str:
    if week is None:
        return "nothing handed in"
    flags = {
        "review": "waits for review, so not counted",
        "unmarked": "waits for your marks, so not counted",
        "not graded": "not graded",
    }
    return flags.get(week.words, "late" if week.is_late else "")


def term_csv(term: Term) -> str:
    return csv_text([plain_cell(cell) for cell in row] for row in term_rows(term))


def print_term(term: Term) -> None:
    """As a table on a terminal, and as CSV into a file or a pipe."""
    if sys.stdout.isatty():
        _print_table(term)
    else:
        sys.stdout.buffer.write(term_csv(term).removeprefix("\ufeff").encode("utf-8", "replace"))
    for remark in term.remarks:
        print(harmless(remark), file=sys.stderr)


def _print_table(term: Term) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table("Student", "Id", box=None, pad_edge=False)
    most = sum(most for _, most in term.weeks)
    for title in [*(f"{title}\n/{most}" for title, most in term.weeks), f"Total\n/{most}", "Tasks"]:
        table.add_column(Text(harmless(title)), justify="right", overflow="fold")
    table.add_column("Next")
    for line, row in zip(term.lines, term_rows(term)[1:], strict=True):
        total, _, _, passed, tasks, next_task, _ = row[-len(LAST) :]
        weeks = [
            "-" if not week else "?" if week.total is None else str(week.total)
            for week in line.weeks
        ]
        name = f"{line.name} *" if line.doubt else line.name
        cells = [name, line.id, *weeks, total, f"{passed}/{tasks}", next_task]
        table.add_row(*(Text(harmless(cell)) for cell in cells))
    Console(highlight=False).print(table)
    print("\n- nothing handed in   ? flagged, so not counted   To save it: --out term.csv")
    for doubt in {line.doubt for line in term.lines} - {""}:
        print(f"* {doubt}")
