"""The hints that a student has asked for so far."""

from dataclasses import dataclass

from rich.text import Text

from ..course import Course, Stage, Task
from ..result import CheckResult, Result
from .course_map import how_to_skip, render_problems
from .plain_text import harmless
from .prose import wrap
from .terminal import make_console, next_step, print_lines

CONCEPT_STEP = 2


@dataclass(frozen=True)
class Hints:
    stage: Stage
    task: Task
    shown: int  # how many of the task's hints
    failure: CheckResult | None
    is_named: bool = False  # the student asked for this task
    passes: bool = False
    can_borrow: bool = True

    @property
    def is_last(self) -> bool:
        return self.shown == len(self.task.hints)


def print_hints(course: Course, hints: Hints | None, result: Result) -> None:
    console = make_console()
    lines = render_problems(result, console.width)
    if hints is None:
        lines.append(Text(next_step(course, result), "bold"))
    else:
        where = hints.failure.where if hints.failure else None
        place = harmless(f"   {result.code}/{where}") if where else ""
        if hints.passes:
            place += "   (this task passes)"
        lines += [Text.assemble((hints.task.marker, "bold"), place), Text()]
        lines += _what_failed(hints.failure, console.width)
        for step in range(1, hints.shown + 1):
            lines += [*render_step(hints, step, console.width), Text()]
        if hints.is_last:
            lines += _ways_past(hints)
        else:
            again = hints.task.id if hints.is_named else hints.stage.number
            lines.append(Text(f"For the next hint: oopdeck hint {again}"))
    print_lines(console, lines)


def _what_failed(failure: CheckResult | None, width: int) -> list[Text]:
    """A task's hints are the same for everyone, so what is known of this code comes first."""
    if failure is None or failure.status in ("todo", "blocked"):
        return []
    lines = wrap(harmless(f"This check of task {failure.task} fails: {failure.title}"), width, 2)
    if failure.diagnosis:
        lines += wrap(harmless(failure.diagnosis), width, 2)
    return [*lines, Text()]


def print_how_to_skip(course: Course, result: Result) -> None:
    if len(result.stages) == 1 and result.stages[0].is_untouched:
        if how := how_to_skip(course, course.stage(result.stages[0].id)):
            print(how)


def render_step(hints: Hints, step: int, width: int) -> list[Text]:
    text = hints.task.hints[step - 1]
    if step == CONCEPT_STEP and hints.stage.notebooks and ".ipynb" not in text:
        text += f"\n\nRead notebooks/{hints.stage.notebooks[0]}."
    return [Text(f"Hint {step} of {len(hints.task.hints)}", "bold blue"), *wrap(text, width, 2)]


def _ways_past(hints: Hints) -> list[Text]:
    number = hints.stage.number
    opening = "That was the last hint." if hints.shown else "This task has no hints."
    ways = {
        f"trace {hints.task.id}": "follows the check through your code, line by line",
        f"check {number} -v": "shows every check that fails",
        f"puzzle {hints.task.id}": "gives this task's lines, for you to put in order",
        f"borrow {number}": "lets your games use the course's version of this stage",
        f"solution {hints.task.id}": "shows the course's own solution to this task",
    }
    if not hints.stage.shows_reference:
        del ways[f"puzzle {hints.task.id}"], ways[f"solution {hints.task.id}"]
    if not hints.can_borrow:
        del ways[f"borrow {number}"]
    lines = (Text(f"  oopdeck {command:<12} {does}") for command, does in ways.items())
    return [Text(f"{opening} For more help:"), *lines]
