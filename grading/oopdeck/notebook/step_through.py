"""A few lines of code, a step at a time, with their objects as boxes."""

import ast
import sys
import textwrap
from html import escape
from typing import Any

from ..submission import Source
from ..submission.counting import compile_counted
from ..trace.page import page
from ..trace.record import record
from ..trace.text import render
from . import output
from .cells import Cells
from .errors import CellError, with_plain_errors

FILENAME = "<lines to trace>"
HEIGHT = 480


def show_trace(code: str) -> None:
    """Draw what each line of `code` does, and each line of the cells' functions that it calls.

    It can use the notebook's names. Those that it sets are its own.
    """
    _show_trace(code, sys._getframe(1).f_globals)


@with_plain_errors
def _show_trace(code: str, names: dict[str, Any]) -> None:
    if not isinstance(code, str) or not code.strip():
        raise CellError('Give the lines as text, in quotes: show_trace("rex.feed()").')
    cells = Cells(names)
    with cells.counted():
        trace = trace_of(textwrap.dedent(code).strip("\n"), cells, names)
    if output.draw_trace:
        output.draw_trace(trace)
        return
    text = render(trace)
    frame = (
        f'<iframe title="The code, a line at a time, beside its objects" sandbox="allow-scripts" '
        f'style="width: 100%; height: {HEIGHT}px; border: 0" srcdoc="{escape(page(trace))}">'
        "</iframe>"
    )
    output.show(text, frame + output.folded("The same, as text", text))


def trace_of(text: str, cells: Cells, names: dict[str, Any]) -> dict[str, Any]:
    try:
        code = compile_counted(text, FILENAME)
    except SyntaxError as error:
        raise CellError(f"Line {error.lineno} of the lines to trace: {error.msg}.") from None
    files = cells.files | {FILENAME: Source("", "these lines", FILENAME, text)}
    # Any other of the notebook's variables would only crowd the picture.
    needed = _read_before_set(text)
    used = {name: value for name, value in names.items() if name in needed or name[:2] == "__"}
    trace: dict[str, Any] = {}
    cells.sandbox.attempt(
        lambda: trace.update(record(lambda: exec(code, used | {"__spec__": None}), files))
    )
    if trace["ending"] == KeyboardInterrupt.__name__:
        raise KeyboardInterrupt
    return trace


def _read_before_set(text: str) -> set[str]:
    """The names that these lines need from the notebook."""
    needed: set[str] = set()
    assigned: set[str] = set()
    for statement in ast.parse(text).body:
        names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
        if isinstance(statement, ast.Assign):
            needed |= {name.id for name in names if isinstance(name.ctx, ast.Load)} - assigned
            assigned |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
        else:
            needed |= {name.id for name in names} - assigned
    return needed
