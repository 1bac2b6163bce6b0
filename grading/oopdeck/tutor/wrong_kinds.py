"""A value of the wrong kind, seen while the check runs once more: compared, or returned."""

import ast
import re
from types import FrameType

from ..analysis import syntax
from ..analysis.syntax import called, quoted
from ..analysis.tree import Line, Tree
from .errors.crash import Stop
from .errors.words import UNKNOWN, describe, kind
from .evidence import Evidence
from .finding import Finding
from .watching import watch

NUMBERS = int, float, bool
PLAIN_NAMES = {"bool", "int", "float", "str", "list", "tuple", "None"}


def never_equal(evidence: Evidence) -> Finding | None:
    """Each time that it ran, an `==` or a `!=` had two kinds of value that are never equal."""
    tests: dict[tuple[str, int], list[tuple[Tree, ast.Compare]]] = {}
    for tree, function in evidence.functions:
        for test in tree.find(ast.Compare, function):
            # `reply == 1 or reply == "1"` does no harm.
            tested = [getattr(n, "left", n) for n in getattr(tree.parent[test], "values", [test])]
            is_alone = [*map(tree.text, tested)].count(tree.text(test.left)) == 1
            if is_alone and len(test.ops) == 1 and isinstance(test.ops[0], ast.Eq | ast.NotEq):
                tests.setdefault((tree.source.filename, test.lineno), []).append((tree, test))
    seen: dict[ast.Compare, Finding | None] = {}

    def note(frame: FrameType, event: str, argument: object) -> None:
        for tree, test in tests.get((frame.f_code.co_filename, frame.f_lineno), ()):
            if event == "line" and seen.get(test, True):
                found = _unlike(Stop(frame, tree.line(test)), test)
                seen[test] = found and seen.get(test, found)

    if tests:
        watch(evidence, evidence.run, note)
    return next(filter(None, seen.values()), None)


def _unlike(stop: Stop, test: ast.Compare) -> Finding | None:
    sides = test.left, test.comparators[0]
    values = [stop.value(side) for side in sides]
    if any(value is None or value is UNKNOWN for value in values):
        return None
    one, other = (int if type(value) in NUMBERS else type(value) for value in values)
    are_objects = "builtins" not in (one.__module__, other.__module__)
    if one is other or are_objects or issubclass(one, other) or issubclass(other, one):
        return None
    known = [stop.holding(side) for side in sides if not isinstance(side, ast.Constant)]
    first, second = (kind(type(value).__name__) for value in values)
    text = f"Here {' and '.join(known)}. So {quoted(test)} compares {first} with {second}. "
    text += "These are different kinds of value, so they are never equal."
    if {one, other} == {list, int}:
        text += " `len` gives the number of items."
    elif any(isinstance(value, type) for value in values):
        text += " `isinstance` asks whether an object is of a class."
    return Finding(text, stop.line, is_cause=False, name="never-equal") if known else None


def wrong_kind_returned(evidence: Evidence) -> Finding | None:
    """The first answer that is not of the kind that its function's type hint promises."""
    found: list[Finding] = []
    failing: set[FrameType] = set()

    def note(frame: FrameType, event: str, value: object) -> None:
        if event == "exception":
            failing.add(frame)
        elif event == "return" and not found and frame not in failing:
            line = Line(evidence.code.by_filename[frame.f_code.co_filename], frame.f_lineno)
            if line.source in evidence.own and (text := _broken_hint(evidence, frame, line, value)):
                found.append(Finding(text, line, is_cause=False, name="wrong-kind-of-value"))

    watch(evidence, evidence.run, note)
    return next(iter(found), None)


def _broken_hint(evidence: Evidence, frame: FrameType, line: Line, value: object) -> str:
    function, statement = syntax.function_at(*line), Stop(frame, line).statement
    if not function or function.node.name != frame.f_code.co_name or value is NotImplemented:
        return ""
    if not isinstance(statement, ast.Return) or (value is None and not called(statement.value)):
        return ""
    # A hint that the student wrote may itself be the mistake.
    reference = evidence.reference.get(line.source.module)
    twins = syntax.functions(reference) if reference else [function]
    hint = next((each.node.returns for each in twins if each.name == function.name), None)
    names = re.sub(r"\[.*\]|['\"]", "", ast.unparse(hint)).split(" | ") if hint else ["None"]
    if names == ["None"] or not {*names} <= {*PLAIN_NAMES, *evidence.program.members.classes}:
        return ""
    kinds = {each.__name__.removesuffix("Type") for each in type(value).__mro__}
    if kinds & {*names} or ("int" in kinds and "float" in names):
        return ""
    wanted = " or ".join(name if name == "None" else kind(name) for name in names)
    text = f"This line returns {describe(value)}, and {function.node.name} must return {wanted}."
    if isinstance(value, type) or names[0] in ("Self", function.name.partition(".")[0]):
        text += " To make an object, call its class, with the values in round brackets."
    return text
