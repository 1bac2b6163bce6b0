"""Mistakes that a lesson makes on purpose, and exercises that check themselves."""

import ast
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .errors import CellError
from .output import show_message

ARROW = " => "


@contextmanager
def show_error() -> Iterator[None]:
    """In a `with` block, show the error that the code raises, and let the notebook go on."""
    try:
        yield
    except Exception as error:
        show_message(f"✗ {type(error).__name__}: {error}", "bad")
    else:
        show_message("✓ No error.", "good")


def check_exercise(steps: str) -> None:
    """Try each line of `steps` on the notebook's names, and explain the first that goes wrong.

    A line is code, `code => its value`, `code => raises ValueError`, or a `# hint` for the lines
    below it. (A doctest would not do: IPython strips `>>>` from a cell, even inside a string.)
    """
    if ARROW not in steps:
        raise CellError(f"There is nothing to check: no line has {ARROW.strip()} and a value.")
    names = dict(sys._getframe(1).f_globals)
    hint, tried = "", []
    for line in filter(None, map(str.strip, steps.split("\n"))):
        if line.startswith("#"):
            hint = line.lstrip("# ")
            continue
        source, _, expected = map(str.strip, line.partition(ARROW))
        got, error = _outcome(source, names)
        tried.append(f">>> {source}")
        if got == expected or not (expected or error):
            tried += [got] if expected else []
        elif isinstance(error, NotImplementedError):
            show_message(f"○ Still to do: {error}.\nRun that cell again, then this one.", "note")
            return
        else:
            _explain(tried, expected, f"{got}: {error}" if error else got, hint)
            return
    show_message("✓ All correct.", "good")


def _outcome(source: str, names: dict[str, Any]) -> tuple[str, Exception | None]:
    try:
        if isinstance(ast.parse(source).body[0], ast.Expr):
            return repr(eval(source, names)), None
        exec(source, names)
    except Exception as error:
        return f"raises {type(error).__name__}", error
    return "", None


def _explain(tried: list[str], expected: str, got: str, hint: str) -> None:
    if got.startswith("raises NameError"):
        hint = "Check that name's spelling, and that you have run every cell above this one."
    elif got == "None" and not expected.startswith("raises"):
        hint += "\nNone is what comes back from a function that reaches no `return`."
    lines = [*tried, f"expected  {expected or 'no error'}", f"got       {got or 'no error'}"]
    transcript = textwrap.indent("\n".join(lines), "    ")
    again = "Change your cell and run it, then run this one again."
    show_message(f"✗ Not yet.\n\n{transcript}\n\n{hint}\n{again}", "bad")
