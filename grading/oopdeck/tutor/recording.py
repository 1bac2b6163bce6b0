"""One call of a plain function, line by line, with the values of its variables."""

import ast
import pickle
import sys
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from copy import copy
from types import FrameType, SimpleNamespace
from typing import Any, NamedTuple

from ..analysis.tree import Line, Tree
from .errors.crash import Stop
from .errors.words import describe
from .variations import Arguments, is_plain

MOST_STEPS = 3_000
FAILED: Any = object()  # in place of an answer
LONGEST_SHOWN = 60


class Step(NamedTuple):
    """A line that is about to run."""

    line: int
    values: dict[str, Any]
    call: int  # 0 in the outermost call, and a new number in each that is made from it
    function: str = ""

    def value(self, tree: Tree, node: ast.AST) -> Any:
        """What an expression holds, or UNKNOWN."""
        frame: Any = SimpleNamespace(f_locals=self.values, f_globals={}, f_builtins={})
        return Stop(frame, Line(tree.source, self.line)).value(node)


class Event(NamedTuple):
    """A call returns a value, or meets an error."""

    kind: str
    value: Any
    step: Step
    position: int  # how many steps came before it


class Recording(NamedTuple):
    steps: list[Step]  # none, if there were too many
    answer: Any
    events: tuple[Event, ...] = ()

    def at(self, node: Any) -> list[Step]:
        return [step for step in self.steps if step.line == node.lineno]


def record(
    function: Callable[..., Any],
    arguments: Arguments,
    filename: str,
    lines: Container[int] | None = None,
    forced: dict[str, Any] | None = None,
) -> Recording:
    """With `lines`, only those are noted. At the first of them, variables get `forced` values."""
    steps: list[Step] = []
    calls: list[FrameType] = []
    events: list[Event] = []

    def step_of(frame: FrameType) -> Step:
        values = {name: _as_it_is(value) for name, value in frame.f_locals.items()}
        return Step(frame.f_lineno, values, calls.index(frame), frame.f_code.co_name)

    def note(frame: FrameType, event: str, argument: Any) -> Any:
        if frame.f_code.co_filename != filename or len(steps) > MOST_STEPS:
            return None
        if event == "call":
            calls.append(frame)
        elif event == "line" and (lines is None or frame.f_lineno in lines):
            steps.append(step_of(frame))
            if forced and len(steps) == 1:
                variables = frame.f_locals
                for name, value in forced.items():
                    variables[name] = copy(value)
        elif event != "line" and lines is None:
            value = argument[1] if event == "exception" else _as_it_is(argument)
            events.append(Event(event, value, step_of(frame), len(steps)))
        return note

    with tracing(note):
        answer = answer_of(function, arguments)
    return Recording(steps if len(steps) <= MOST_STEPS else [], answer, tuple(events))


def jumps_made(
    function: Callable[..., Any], arguments: Arguments, filename: str
) -> set[tuple[int, int]]:
    """Each line that runs, with the next one of the same call, or with 0 if that ends."""
    jumps: set[tuple[int, int]] = set()
    latest: dict[FrameType, int] = {}

    def note(frame: FrameType, event: str, argument: Any) -> Any:
        if frame.f_code.co_filename != filename:
            return None
        if frame in latest and event != "exception":
            jumps.add((latest[frame], frame.f_lineno if event == "line" else 0))
        latest[frame] = frame.f_lineno
        return note

    with tracing(note):
        answer_of(function, arguments)
    return jumps


@contextmanager
def tracing(note: Callable[[FrameType, str, Any], Any]) -> Iterator[None]:
    debugger = sys.gettrace()
    sys.settrace(note)
    try:
        yield
    finally:
        sys.settrace(debugger)


def copied(value: Any) -> Any:
    """Of a plain value. It is several times faster than `deepcopy`."""
    return pickle.loads(pickle.dumps(value))


def answer_of(function: Callable[..., Any], arguments: Arguments) -> Any:
    try:
        answer = function(*copied(arguments))
    except MemoryError:
        raise
    except Exception:
        return FAILED
    return copied(answer) if is_plain(answer) else FAILED


def shown(value: Any) -> str:
    return repr(value) if len(repr(value)) <= LONGEST_SHOWN else describe(value)


def _as_it_is(value: Any) -> Any:
    if type(value) not in (list, dict, set):
        return value
    parts = value.values() if type(value) is dict else value
    is_nested = not {list, dict, set}.isdisjoint(map(type, parts))
    return copied(value) if is_nested and is_plain(value) else value.copy()
