"""Explains the names in a transcript that come from the suite, and that no README has."""

import ast
import inspect
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..checks.failure import Failure
from ..checks.showing import show
from ..checks.transcript_names import tools_of

LONGEST_VALUE = 50


def explain_names(calls: Sequence[str], failure: Failure) -> str:
    """A line for each helper and constant in `calls`, or "" if there are none."""
    if not failure.told_from:
        return ""
    suite = failure.told_from[-1][0].f_globals
    namespaces = [suite, *tools_of(suite)]
    lines = []
    for name in _names_read(calls):
        if line := _explanation(name, namespaces):
            lines.append(line)
    return "\n".join(["These names belong to the check:", *lines]) if lines else ""


def _names_read(calls: Sequence[str]) -> Iterator[str]:
    """In the order in which they are written, but for those that the lines set themselves."""
    try:
        tree = ast.parse("\n".join(line[len(">>> ") :] for line in calls))
    except SyntaxError:  # a helper may be shown as any text
        return
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    seen = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    for node in sorted(names, key=lambda node: (node.lineno, node.col_offset)):
        if node.id not in seen:
            seen.add(node.id)
            yield node.id


def _explanation(name: str, namespaces: Sequence[Mapping[str, Any]]) -> str | None:
    value = next((names[name] for names in namespaces if name in names), None)
    if not callable(value):
        is_constant = name.isupper() and value is not None
        return f"`{name}` is {show(value, LONGEST_VALUE)}" if is_constant else None
    homes = (*(names["__name__"] for names in namespaces), "oopdeck.checks.")
    if not (value.__doc__ and str(getattr(value, "__module__", "")).startswith(homes)):
        return None
    if isinstance(value, type) and value.__mro__[1].__name__ == name:
        return None  # it stands for a supplied class, which the student knows
    summary = " ".join(inspect.cleandoc(value.__doc__).partition("\n\n")[0].split())
    try:
        parameters = inspect.signature(value).parameters.values()
    except ValueError:  # a class that extends a built-in one
        return f"`{name}(...)`: {summary}"
    required = [p.name for p in parameters if p.default is p.empty and p.kind is not p.VAR_KEYWORD]
    return f"`{name}({', '.join(required)})`: {summary}"
