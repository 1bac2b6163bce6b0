"""Mistakes that a lesson makes on purpose, and exercises that check themselves."""

import ast
import io
import re
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

from ..analysis.tree import Line
from ..checks.signals import Endless
from ..trace.text import render
from ..tutor.outcome import labelled
from .cells import Cells
from .diagnosing import diagnose, stopped_at
from .errors import CellError, with_plain_errors
from .exercise_steps import (
    ARROW,
    RUN_ALL,
    Attempt,
    Step,
    attempt,
    classes_kept,
    classes_of,
    read_steps,
    until_wrong,
)
from .model_answer import ModelAnswer
from .output import folded, show_message
from .step_through import trace_of

ABOVE_HAS_CHANGED = (
    "The lesson's own answer fails here too. So code that the exercise uses is missing or has "
    "changed. If you changed it, undo that."
)


@contextmanager
def show_error() -> Iterator[None]:
    """In a `with` block, show the error that the code raises, and let the notebook go on."""
    try:
        yield
    except Exception as error:
        show_message(f"✗ {type(error).__name__}: {error}", "bad")
    else:
        show_message("✓ No error.", "good")


def check_exercise(steps: str, model: str | None = None) -> None:
    """Try each line of `steps` on the notebook's names, and explain the first that goes wrong.

    A line is code, `code => its value`, `code => raises ValueError`, or a `# hint` for the lines
    below it; docs/notebooks.md has the rest. (A doctest would not do: IPython strips `>>>` from a
    cell, even inside a string.) If all go right, the answer is compared with the `model` answer.
    """
    _check(steps, model, sys._getframe(1).f_globals)


@with_plain_errors
def _check(text: str, model_name: str | None, notebook: dict[str, Any]) -> None:
    if ARROW not in text:
        raise CellError(f"There is nothing to check: no line has {ARROW.strip()} and a value.")
    steps = read_steps(text)
    cells = Cells(notebook, foremost=re.findall(r"\w+", " ".join(step.source for step in steps)))
    model = ModelAnswer(model_name, cells) if model_name else None
    with cells.counted():
        attempts = until_wrong(steps, cells)
        if model and attempts[-1].is_right:
            with redirect_stdout(io.StringIO()):
                attempts = model.shortest_difference() or attempts
        last = attempts[-1]
        if last.is_right:
            show_message("✓ All correct.", "good")
        elif isinstance(last.error, NotImplementedError):
            show_message(
                f"○ Still to do: {last.error}.\nRun that cell again, then this one.", "note"
            )
        else:
            _refuse_old_parents(steps, notebook)
            if model and not model.passes(steps):
                raise CellError(f"{ABOVE_HAS_CHANGED}\n{RUN_ALL}")
            _explain(attempts, cells)


def _refuse_old_parents(steps: list[Step], notebook: dict[str, Any]) -> None:
    """A class keeps the parent that it was made with, even after the parent's cell runs again."""
    words = set(re.findall(r"\w+", " ".join(step.source for step in steps)))
    classes = {cls.__name__: cls for cls in classes_of(notebook)}
    for name in sorted(words & classes.keys()):
        ancestors = classes[name].__mro__
        for parent in ancestors:
            if classes.get(parent.__name__, parent) not in ancestors:
                raise CellError(
                    f"A cell has made a new {parent.__name__}, and {name} still extends the old "
                    f"one.\n{RUN_ALL}"
                )


def _explain(attempts: list[Attempt], cells: Cells) -> None:
    last, told = attempts[-1], attempts[_start_of_story(attempts) :]
    with redirect_stdout(io.StringIO()), classes_kept(cells.names):
        found = diagnose(attempts, cells.files)
        trace = "" if isinstance(last.error, Endless) else _trace(attempts, len(told), cells)
    lines = []
    for each in told:
        lines += [f">>> {each.step.source}"]
        lines += [each.got] if each.step.expected and each is not last else []
    lines += [labelled("expected", last.step.expected or "no error"), labelled("got", last.got)]
    stop = stopped_at(last, cells.files)
    lines += [_row("at", stop)] if stop else []
    lines += [_row("look at", found.line)] if found.line and found.line != stop else []
    transcript = textwrap.indent("\n".join(lines), "    ")
    again = "Change your cell and run it, then run this one again."
    more = trace and folded("See what your code did, line by line", trace)
    show_message(f"✗ Not yet.\n\n{transcript}\n\n{found.text}\n{again}", "bad", more)


def _row(label: str, line: Line) -> str:
    return labelled(label, f"line {line.number} of {line.source.path}:   {line.text}")


def _start_of_story(attempts: list[Attempt]) -> int:
    """The latest step from which the rest make all the variables that they use."""
    made = {name for each in attempts for name in each.step.names(ast.Store)}
    needed: set[str] = set()
    for position in reversed(range(len(attempts))):
        step = attempts[position].step
        needed = (needed - step.names(ast.Store)) | (step.names(ast.Load) & made)
        if not needed:
            return position
    return 0


def _trace(attempts: list[Attempt], told: int, cells: Cells) -> str:
    """Of the last steps. A trace ends at an error, so it begins after any that was expected."""
    errors = [position + 1 for position, each in enumerate(attempts[:-1]) if each.error]
    start, names = max([len(attempts) - told, *errors]), dict(cells.names)
    for each in attempts[:start]:
        attempt(each.step, cells, names)
    trace = trace_of("\n".join(each.step.source for each in attempts[start:]), cells, names)
    return render(trace) if any(step["depth"] > 1 for step in trace["steps"]) else ""
