"""Acts before each of the student's lines, where an exception from outside cannot get through."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType
from typing import Any

from ...engine.history import Reason
from . import page
from .folder import Folder

REPORTING, INSISTING = 3, 4  # the two of sys.monitoring's ids that no debugger or profiler takes


@contextmanager
def before_each_line(tool: int, folder: Folder, act: Callable[[str], None]) -> Iterator[None]:
    """`act` gets the place, such as "s9_pets/cat.py:12". What it raises comes from that line."""
    monitoring = vars(sys)["monitoring"]  # Pyodide has it; Python 3.10 and 3.11 do not

    def on_line(code: CodeType, line: int) -> object:
        if name := folder.name_of(code.co_filename):
            act(f"{name}:{line}")
        return None if name else monitoring.DISABLE

    monitoring.use_tool_id(tool, "oopdeck")
    monitoring.register_callback(tool, monitoring.events.LINE, on_line)
    monitoring.set_events(tool, monitoring.events.LINE)
    try:
        yield
    finally:
        monitoring.free_tool_id(tool)


@contextmanager
def watching_lines(
    folder: Folder, careful: bool, stalls: list[dict[str, Any]], stop: Callable[[Reason], None]
) -> Iterator[None]:
    """If `careful`, tell the page of each line, in case it is the last that Python runs.

    `stalls` are the lines that did end an earlier Python. They are stopped, and not run.
    """
    visits: Counter[str] = Counter()

    def act(where: str) -> None:
        visits[where] += 1
        here = [stall for stall in stalls if stall["where"] == where]
        # A line that has worked is stopped only at the visit that failed, until a second one does.
        if here and (len(here) > 1 or here[0]["visit"] in (1, visits[where])):
            if visits[where] >= min(stall["visit"] for stall in here):
                stop("crash" if here[0]["crashed"] else "loop")
        if careful:
            page.send("line", where=where, visit=visits[where])

    if careful or stalls:
        with before_each_line(REPORTING, folder, act):
            yield
    else:
        yield
