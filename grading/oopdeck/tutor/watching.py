"""Runs a check once more, perhaps with an edit, and watches what the student's code does."""

import ast
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any, NamedTuple

from ..analysis.syntax import last_name
from ..analysis.tree import Tree
from ..checks.showing import show
from .errors.words import describe
from .evidence import Evidence
from .lab import Edit

MOST_EVENTS = 5_000  # of one run, so that a long check is not watched to its end
ENOUGH_CALLS = 20  # to judge by, in a run that is cut short
MOST_VALUES = 200
LONGEST_SHOWN = 50
PROBE = "__seen__"

Observer = Callable[[FrameType, str, Any], object]


class _Enough(BaseException):
    """Ends a check that has been watched for long enough."""


class Seen(NamedTuple):
    """What an expression gave."""

    value: str
    when: str  # the plain variables in it, such as "`n` is 3"


def watch(evidence: Evidence, run: Callable[[], object], observer: Observer) -> bool:
    """`observer` is given each event in the student's code. False if the run was cut short."""
    files, room = evidence.code.by_filename, [MOST_EVENTS]

    def note(frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_code.co_filename not in files:
            return None
        room[0] -= 1
        if room[0] < 0:
            raise _Enough
        observer(frame, event, argument)
        return note

    def traced() -> None:
        debugger = sys.gettrace()
        sys.settrace(note)
        try:
            run()
        finally:
            sys.settrace(debugger)

    evidence.lab.attempt(traced)
    return room[0] >= 0


def never_run(evidence: Evidence, edit: Edit, lines: set[int]) -> set[int]:
    """Those of these lines of the edited file that no check of this task or the next reaches."""
    left, returns = set(lines), list[FrameType]()

    def note(frame: FrameType, event: str, argument: object) -> None:
        if frame.f_code.co_filename == edit.source.filename:
            if event == "line":
                left.discard(frame.f_lineno)
            elif event == "return":
                returns.append(frame)

    tasks = [task.id for task in evidence.stage.tasks]
    with evidence.lab.edited(edit):
        for task in tasks[tasks.index(evidence.check.task) :][:2]:
            for run in evidence.lab.cases(task).values():
                returns.clear()
                if left and not watch(evidence, run, note) and len(returns) < ENOUGH_CALLS:
                    return set()  # the rest of that check may reach them
    return left


def values_of(
    evidence: Evidence, tree: Tree, node: ast.expr, code: str, as_a_test: bool
) -> list[Seen]:
    """What `code` gives each time, in the place of `node`, in the check that failed."""
    names = [last_name(each) for each in tree.names(node, stored=False)]
    is_of_variables = not isinstance(node, ast.Name) and not tree.find(ast.Attribute, node)
    found: list[Seen] = []

    def note(frame: FrameType, event: str, argument: object) -> None:
        if event == "call" and frame.f_code.co_varnames == (PROBE,) and len(found) < MOST_VALUES:
            value, variables = frame.f_locals[PROBE], frame.f_back.f_locals if frame.f_back else {}
            plain = {n: variables[n] for n in names if type(variables.get(n)) in (int, str)}
            when = [f"`{name}` is {show(each, LONGEST_SHOWN)}" for name, each in plain.items()]
            found.append(Seen(_shown(value), " and ".join(when[:3]) if is_of_variables else ""))

    probe = f"(lambda {PROBE}: {PROBE})({'bool' if as_a_test else ''}(({code})))"
    with evidence.lab.edited(Edit(tree.source, *tree.span(node), probe)):
        watch(evidence, evidence.run, note)
    return found


def _shown(value: Any) -> str:
    if type(value) is range and len(value) > 1 and value.step == 1:
        return f"the numbers {value[0]} to {value[-1]}"
    text = show(list(value[:LONGEST_SHOWN]) if type(value) is range else value)
    is_an_object = type(value).__module__ != "builtins"
    is_steady = not isinstance(value, float) or value == round(value, 2)  # not a clock's reading
    if len(text) > LONGEST_SHOWN or callable(value) or not is_steady:
        return describe(value)
    return describe(value) if is_an_object and "<" in text[1:] else text
