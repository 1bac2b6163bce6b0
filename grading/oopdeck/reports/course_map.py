"""The whole course at a glance: a bar for each stage, and what to do next."""

from collections.abc import Collection

from rich.text import Text

from ..course import Course, Stage
from ..result import Result, StageResult
from .plain_text import harmless
from .prose import wrap
from .terminal import make_console

BAR = 12


def print_status(course: Course, result: Result, borrowed: Collection[str]) -> None:
    console = make_console()
    lines = [Text(harmless(f"Your course, as it is now in {result.code}/"), "bold"), Text()]
    lines += [render_map(course, result, borrowed), Text()]
    if borrowed:
        lent = course.select(borrowed)
        lines += wrap(
            "Borrowed: games and notebooks use the reference's "
            f"{', '.join(stage.id for stage in lent)}. The points above are for your own code.",
            console.width,
            style="yellow",
        )
        lines += [Text(f"To give back: oopdeck borrow {lent[-1].number} --undo", "yellow"), Text()]
    lines += render_problems(result, console.width)
    console.print(Text("\n").join([*lines, *_next_steps(course, result, borrowed)]))


def render_map(course: Course, result: Result, borrowed: Collection[str] = ()) -> Text:
    """A stage that builds on another is drawn joined to it."""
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
    total = Text.assemble(f"  {'Total':<{width}}  ", _bar(result.score, result.max_score))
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
    has_sequel = any(stage.id in later.builds_on for later in course.stages)
    joint = ("├ " if has_sequel else "└ ") if stage.builds_on else ""
    return f"{stage.number} {joint}{harmless(stage.title)}"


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
        return [Text(f"Next: mend {place}, then run oopdeck again", "bold")]
    unfinished = [marked for marked in result.counted if not marked.passed]
    if not unfinished:
        extras = [course.stage(marked.id) for marked in result.stages if not marked.passed]
        return [
            Text("Every stage is done. Next, to hand it in: oopdeck submit", "bold"),
            *(Text(f"For more, try {s.title}: oopdeck watch {s.number}") for s in extras),
        ]
    # Borrowing is how a student says that a stage can wait.
    marked = next((m for m in unfinished if m.id not in borrowed), unfinished[0])
    task, number = marked.next_task, course.stage(marked.id).number
    assert task
    where = marked.failures(task)[0].where
    place = harmless(f"   {result.code}/{where}") if where else ""
    lines = [Text.assemble((f"Next: task {task.id}, {task.title}", "bold"), place)]
    if marked.is_untouched:
        lines.append(Text(harmless(f"  Start by reading {result.code}/{marked.id}/README.md")))
    return [
        *lines,
        Text(f"  oopdeck watch {number}   checks your code each time you save"),
        Text(f"  oopdeck hint {number}    if you are stuck"),
    ]
