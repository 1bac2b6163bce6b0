"""The lines of an exercise's check: what each asks for, and what happened when it ran."""

import ast
import re
import sys
from dataclasses import dataclass, field
from itertools import count
from types import CodeType, FrameType
from typing import Any

from .. import limits
from ..checks.showing import show, show_error
from .cells import Cells
from .errors import CellError

ARROW = " => "
MOST_EVENTS = 20_000  # calls and lines that are noted, in one step


@dataclass(frozen=True)
class Step:
    source: str
    expected: str
    hint: str

    @property
    def tree(self) -> ast.Module:
        return ast.parse(self.source)

    def names(self, use: type[ast.expr_context]) -> set[str]:
        return {n.id for n in ast.walk(self.tree) if type(n) is ast.Name and type(n.ctx) is use}


@dataclass
class Attempt:
    step: Step
    got: str = ""
    is_right: bool = False
    error: BaseException | None = None
    calls: list[tuple[CodeType, CodeType]] = field(default_factory=list)  # callee and caller
    lines: dict[tuple[str, int], None] = field(default_factory=dict)  # the latest to run is last


def read_steps(text: str) -> list[Step]:
    if ARROW not in text:
        raise CellError(f"There is nothing to check: no line has {ARROW.strip()} and a value.")
    steps, hint, is_in_hint = [], "", False
    for line in map(str.strip, text.split("\n")):
        if line.startswith("#"):
            hint = f"{hint * is_in_hint} {line.lstrip('# ')}".strip()
        elif line:
            source, _, expected = map(str.strip, line.partition(ARROW))
            try:
                ast.parse(source)
            except SyntaxError as error:
                raise CellError(f"This line of the check is not Python: {source}") from error
            steps.append(Step(source, expected, hint))
        is_in_hint = line.startswith("#")
    return steps


def attempt(step: Step, cells: Cells, names: dict[str, Any]) -> Attempt:
    """Run one step on `names`, under the guard."""
    made, events = Attempt(step), count()

    def note(frame: FrameType, event: str, _: object) -> Any:
        filename = frame.f_code.co_filename
        if next(events) > MOST_EVENTS:
            sys.settrace(None)  # watching is slow, and the guard is counting processor time
        elif event == "call" and frame.f_back:
            made.calls.append((frame.f_code, frame.f_back.f_code))
        elif event == "line":
            made.lines[filename, frame.f_lineno] = made.lines.pop((filename, frame.f_lineno), None)
        return note if filename in cells.files else None

    value, observer = None, sys.gettrace()
    is_expression = isinstance(step.tree.body[0], ast.Expr) and len(step.tree.body) == 1
    code = compile(step.source, "<check>", "eval" if is_expression else "exec")
    cells.guard.begin(limits.CPU_SECONDS)
    sys.settrace(note)
    try:
        value = eval(code, names)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        made.error = error
    finally:
        sys.settrace(observer)
    made.error = cells.guard.tripped or made.error
    made.got, made.is_right = _verdict(made, value, is_expression, names)
    return made


def _verdict(
    made: Attempt, value: object, has_value: bool, names: dict[str, Any]
) -> tuple[str, bool]:
    expected = made.step.expected
    if error := made.error:
        kinds = {kind.__name__ for kind in type(error).__mro__}
        wanted = re.fullmatch(r"(?:raises|may raise) (.+)", expected)
        return f"raises {show_error(error)}", bool(wanted and kinds & set(wanted[1].split(" or ")))
    if call := re.fullmatch(r"calls ([\w.]+)( through super\(\))?", expected):
        code = eval(call[1], names).__code__
        callers = [caller for callee, caller in made.calls if callee is code]
        if callers and call[2] and not any("super" in each.co_names for each in callers):
            return f"calls {call[1]}, but not through super()", False
        return (expected, True) if callers else (f"never calls {call[1]}", False)
    got = show(value) if has_value else "no error"
    return got, not expected or expected.startswith("may raise ") or expected in (got, _repr(value))


def _repr(value: object) -> str | None:
    try:
        return repr(value)
    except Exception:
        return None
