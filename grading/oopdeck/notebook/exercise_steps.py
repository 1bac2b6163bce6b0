"""The lines of an exercise's check: what each asks for, and what happened when it ran."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from types import CodeType
from typing import Any

from ..checks.showing import show, show_error
from ..engine.sandbox.recorder import Recorder
from .cells import Cells
from .errors import CellError

ARROW = " => "
SAME_AS = "same as "
RUN_ALL = "Run every cell above this one again, in order, from the top. Then run this one."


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
    calls: set[tuple[CodeType, CodeType]] = field(default_factory=set)  # callee and caller
    lines: list[tuple[str, int]] = field(default_factory=list)  # the latest to run is last


def read_steps(text: str) -> list[Step]:
    steps, hint, is_in_hint = [], "", False
    for line in map(str.strip, text.split("\n")):
        if line.startswith("#"):
            words = line.lstrip("# ")
            hint = f"{hint} {words}" if is_in_hint else words
        elif line:
            source, _, expected = map(str.strip, line.partition(ARROW))
            steps.append(Step(source, expected, hint))
        is_in_hint = line.startswith("#")
    return steps


def until_wrong(steps: Sequence[Step], cells: Cells, is_watched: bool = True) -> list[Attempt]:
    """Run steps on a copy of the notebook's names, up to the first that goes wrong."""
    names, attempts = dict(cells.names), []
    with classes_kept(cells.names):
        for step in steps:
            attempts.append(attempt(step, cells, names, is_watched))
            if not attempts[-1].is_right:
                break
    return attempts


@contextmanager
def classes_kept(notebook: Mapping[str, Any]) -> Iterator[None]:
    """Undo what a block assigns to the notebook's classes, as in `Dog.greet = ...`."""
    before = [(cls, dict(vars(cls))) for cls in classes_of(notebook)]
    try:
        yield
    finally:
        for cls, members in before:
            for name in vars(cls).keys() - members.keys():
                delattr(cls, name)
            for name, member in members.items():
                if vars(cls).get(name) is not member:
                    setattr(cls, name, member)


def classes_of(notebook: Mapping[str, Any]) -> list[type]:
    """Those that its cells define."""
    classes = [value for value in notebook.values() if issubclass(type(value), type)]
    return [cls for cls in classes if cls.__module__ == notebook.get("__name__")]


@lru_cache(maxsize=1024)
def _compiled(source: str) -> tuple[CodeType, bool]:
    """Its code, and whether it is an expression."""
    try:
        body = ast.parse(source).body
    except SyntaxError as error:
        raise CellError(f"This line of the check is not Python: {source}") from error
    is_expression = len(body) == 1 and isinstance(body[0], ast.Expr)
    return compile(source, "<check>", "eval" if is_expression else "exec"), is_expression


def attempt(step: Step, cells: Cells, names: dict[str, Any], is_watched: bool = True) -> Attempt:
    """Run one step on `names`, under the guard. If it `is_watched`, note its calls and lines."""
    if step.expected.startswith(SAME_AS):
        other = attempt(Step(step.expected.removeprefix(SAME_AS), "", ""), cells, names)
        if other.error:
            raise CellError(f"The check needs {other.step.source}, which {other.got}.\n{RUN_ALL}")
        step = replace(step, expected=other.got)
    code, is_expression = _compiled(step.source)
    recorder = Recorder(cells.files)
    values: list[object] = []

    def run() -> None:
        values.append(eval(code, names))

    error = cells.sandbox.attempt(partial(recorder.follow, run) if is_watched else run)
    made = Attempt(step, error=error, calls=recorder.callers, lines=recorder.lines)
    value = values[0] if values else None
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
        try:
            code = eval(call[1], names).__code__
        except (NameError, AttributeError):
            raise CellError(f"This notebook has no {call[1]} now.\n{RUN_ALL}") from None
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
