"""The whole course at a glance: a bar for each stage, and what to do next."""

from collections.abc import Collection
from itertools import pairwise
from pathlib import Path

from rich.text import Text

from ..course import Course, Stage
from ..engine.scoring.marking import first_unfinished
from ..quiz.progress import Progress
from ..result import Result, StageResult
from .plain_text import harmless
from .prose import wrap
from .quiz import render_ideas
from .terminal import make_console, print_lines

BAR = 12


def print_status(
    course: Course, result: Result, borrowed: Collection[str], progress: Progress | None = None
) -> None:
    console = make_console()
    lines = [Text(harmless(f"Your course, as it is now in {result.code}/"), "bold"), Text()]
    lines += [render_map(course, result, borrowed), Text()]
    if borrowed:
        lent = course.select(borrowed)
        lines += wrap(
            "Borrowed: games and notebooks use the course's finished version of "
            f"{', '.join(stage.id for stage in lent)}. The points above are for your own code.",
            console.width,
            style="yellow",
        )
        lines += [Text(f"To give back: oopdeck borrow {lent[-1].number} --undo", "yellow"), Text()]
    lines += _understanding(course, result, progress or Progress())
    lines += render_problems(result, console.width)
    print_lines(console, [*lines, *_next_steps(course, result, borrowed)])


def _understanding(course: Course, result: Result, progress: Progress) -> list[Text]:
    """Nothing, until there is something to ask about."""
    finished = [marked.id for marked in result.stages if marked.passed]
    if not (finished or progress.ideas):
        return []
    lines = render_ideas(progress)
    if unasked := [stage for stage in finished if not progress.has_asked_about(stage)]:
        number = course.stage(unasked[-1]).number
        lines.append(Text(f"To show what you understand of stage {number}: oopdeck quiz {number}"))
    return [*lines, Text()]


def render_map(course: Course, result: Result, borrowed: Collection[str] = ()) -> Text:
    """A stage that builds on the one above it is drawn joined to it."""
    names = [_name(course, course.stage(marked.id)) for marked in result.stages]
    width = max(map(len, names))
    lines = [
        Text.assemble(
            _mark(marked),
            f" {name:<{width}}  ",
            _bar(marked.score, marked.max_score),
            "  ",
            _standing(marked, marked.id in borrowed),
        )
        for name, marked in zip(names, result.stages, strict=True)
    ]
    required = [marked for marked in result.counted if not marked.optional] or result.counted
    score, most = sum(m.score for m in required), sum(m.max_score for m in required)
    total = Text.assemble(f"  {'Total':<{width}}  ", _bar(score, most))
    if extra := result.score - score:
        total.append(f"  and {extra} extra")
    total.stylize("bold")
    for line in lines:
        line.rstrip()
    return Text("\n").join([*lines, total])


def render_problems(result: Result, width: int) -> list[Text]:
    lines = []
    for problem in result.problems:
        lines.append(Text(harmless(f"Problem: {result.code}/{problem.where}"), "bold red"))
        for line in problem.message.split("\n"):
            lines += wrap(line, width, 2)
        lines.append(Text())
    return lines


def _name(course: Course, stage: Stage) -> str:
    links = {one: two for one, two in pairwise(course.stages) if one.id in two.builds_on}
    joint = ("├ " if stage in links else "└ ") if stage in links.values() else ""
    digits = len(str(course.stages[-1].number))
    return f"{stage.number:>{digits}} {joint}{harmless(stage.title)}"


def _mark(marked: StageResult) -> tuple[str, str]:
    if marked.passed:
        return "✓", "green"
    return ("✗", "red") if _is_wrong(marked) else ("○", "dim")


def _is_wrong(marked: StageResult) -> bool:
    return any(task.status not in ("passed", "todo") for task in marked.tasks)


def _bar(score: int, most: int) -> Text:
    filled = max(BAR * score // most, 1 if score else 0)  # full only at full marks
    points = f" {score:>3}/{most:<3}"
    return Text.assemble(("█" * filled, "green"), ("░" * (BAR - filled), "dim"), points)


def _standing(marked: StageResult, is_borrowed: bool) -> Text:
    words = [Text("borrowed", "yellow")] if is_borrowed else []
    if marked.optional:
        words.append(Text("optional", "dim"))
    if task := marked.next_task:
        if marked.is_untouched:
            words.append(Text("not started", "dim"))
        elif task.status == "todo":
            words.append(Text(f"task {task.id} is next"))
        else:
            words.append(Text(f"task {task.id} fails", "red"))
    else:
        words.append(Text("done", "green"))
    return Text(", ").join(words)


def _next_steps(course: Course, result: Result, borrowed: Collection[str]) -> list[Text]:
    if result.problems:
        place = harmless(f"{result.code}/{result.problems[0].where}")
        return [Text(f"Next: fix {place}, then run oopdeck again", "bold")]
    current = _current(course, result, borrowed) or _current(course, result, ())
    if current is None:
        unfinished = (course.stage(marked.id) for marked in result.stages if not marked.passed)
        extras = [stage for stage in unfinished if not course.is_warm_up(stage)]
        return [
            Text("Every required stage is done. Next, to hand it in: oopdeck submit", "bold"),
            *(Text(f"For more, try {s.title}: oopdeck watch {s.number}") for s in extras),
        ]
    marked = next(marked for marked in result.stages if marked.id == current.id)
    task, number = marked.next_task, current.number
    assert task
    where = marked.failures(task)[0].where
    place = harmless(f"   {result.code}/{where}") if where else ""
    lines = [Text.assemble((f"Next: task {task.id}, {task.title}", "bold"), place)]
    if not Path(result.code, marked.id).is_dir():
        lines.append(Text("  oopdeck update    adds this stage's files, which you do not have yet"))
    elif marked.is_untouched:
        lines.append(Text(harmless(f"  Start by reading {result.code}/{marked.id}/README.md")))
    lines.append(Text(f"  oopdeck watch {number}   checks your code each time you save"))
    if current.has_hints:
        lines.append(Text(f"  oopdeck hint {number}    gives you a hint"))
    if skipping := how_to_skip(course, current):
        lines.append(Text(skipping))
    return lines


def _current(course: Course, result: Result, waiting: Collection[str]) -> Stage | None:
    """Borrowing is how a student says that a stage can wait."""
    return first_unfinished(
        (course.stage(m.id), m.passed or m.id in waiting, m.is_untouched and m.id not in waiting)
        for m in result.stages
    )


def how_to_skip(course: Course, stage: Stage) -> str | None:
    """None unless the stage is an optional one that comes before all the required ones."""
    if not course.is_warm_up(stage):
        return None
    number = course.required[0].number
    return f"This stage is optional. To skip it, begin stage {number}: oopdeck watch {number}"
