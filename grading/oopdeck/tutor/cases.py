"""Says which of a check's cases are wrong, since the pattern often gives the cause away."""

import ast
import math
from itertools import groupby
from typing import Any

from ..checks.failure import Failure
from .lab import Lab
from .transcript import function_at

MOST_VALUES = 8
LONGEST = 30  # a list of longer values shows no pattern


def wrong_cases(lab: Lab, failure: Failure) -> str | None:
    """Gives "hand is 17 and dealer is 7 to 11", if a loop of the check fails more than once.

    It names a variable only if the student has a parameter of that name.
    """
    frame, line = failure.told_from[-1] if failure.told_from else (None, 0)
    test = function_at(frame.f_code.co_filename, frame.f_code.co_name, line) if frame else None
    names = _inputs(test, line) if test else []
    if not names:
        return None
    faults = [variables for _, variables, at in lab.every_mismatch(failure.check) if at == line]
    cases = dict.fromkeys(
        tuple(variables[name] for name in names)
        for variables in faults
        if all(type(variables.get(name, names)) in (int, float, str, bool) for name in names)
    )
    if len(cases) < 2 or any(len(repr(value)) > LONGEST for case in cases for value in case):
        return None
    columns = [list(dict.fromkeys(column)) for column in zip(*cases, strict=True)]
    if set(names) <= _parameters(failure):
        if math.prod(map(len, columns)) == len(cases):
            pairs = zip(names, columns, strict=True)
            return " and ".join(f"{name} is {_values(column)}" for name, column in pairs)
        return f"({', '.join(names)}) is {_values(list(cases)[:4], len(cases))}"
    varying = [column for column in columns if len(column) > 1]
    if len(varying) > 1:
        return None
    shown, *others = varying[0]
    return f"you use {_values(others, last_word=' or ')} in place of {shown!r}, too"


def _parameters(failure: Failure) -> set[str]:
    """Those of the student's functions that ran."""
    return {name for code in failure.executed for name in code.co_varnames[: code.co_argcount]}


def _inputs(test: ast.FunctionDef, line: int) -> list[str]:
    """The variables of the loops round a line, but for those that hold only what is expected."""
    loops = [n for n in ast.walk(test) if type(n) is ast.For and n.lineno < line <= n.end_lineno]  # type: ignore[operator]
    answers = {
        node
        for call in ast.walk(test)
        if isinstance(call, ast.Call) and getattr(call.func, "id", "").startswith("expect")
        for argument in call.args[1:]
        for node in ast.walk(argument)
    }
    read = {
        node.id
        for node in ast.walk(test)
        if isinstance(node, ast.Name) and type(node.ctx) is ast.Load and node not in answers
    }
    targets = (node for loop in loops for node in ast.walk(loop.target))
    return [node.id for node in targets if isinstance(node, ast.Name) and node.id in read]


def _values(values: list[Any], count: int = 0, last_word: str = ", ") -> str:
    words = [repr(value) for value in values]
    if all(type(value) is int for value in values):
        words = []
        for _, group in groupby(enumerate(sorted(values)), key=lambda each: each[1] - each[0]):
            run = [str(number) for _, number in group]
            words += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    if len(words) > MOST_VALUES or count > len(values):
        return ", ".join([*words[:MOST_VALUES], "..."])
    return last_word.join(filter(None, [", ".join(words[:-1]), words[-1]]))
