"""Finds a condition that is wrong, where no edit says what the right one would be.

It is given the opposite result once or twice in a call. If that alone gives the right answer, for
the input that is shown and for the other wrong ones, and no other condition does so, it is wrong.
"""

import ast
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import Any

from ..analysis.syntax import called, parameters, quoted
from ..analysis.words import listed
from .finding import Finding
from .inputs import Call, Inputs, Row, is_same
from .lab import Edit
from .recording import answer_of, copied, shown
from .variations import is_plain

MOST_TESTS = 6
MOST_TIMES = 40  # that a condition is calculated in one call
MOST_TIMES_FOR_TWO = 14
OTHER_ROWS = 6
HOOK = "__test__"

Moment = tuple[bool, dict[str, Any]]  # what the condition gave, and the variables then


def wrong_test(inputs: Inputs) -> Finding | None:
    call = inputs.call
    assert call
    others = sorted((row for row in inputs.rows[1:] if row.is_wrong), key=lambda r: len(repr(r)))
    rows = [inputs.rows[0], *others[:: len(others) // OTHER_ROWS + 1]]
    found = []
    for test in list(_tests(inputs, call))[:MOST_TESTS]:
        text = f"{HOOK}(({call.tree.text(test)}), locals())"
        with inputs.lab.edited(Edit(call.tree.source, *call.tree.span(test), text)):
            if moment := inputs.lab.attempt(partial(_moment_for_all, inputs, rows)):
                found.append((test, moment))
    if len(found) != 1:
        return None
    test, (result, values) = found[0]
    names = dict.fromkeys(name.id for name in call.tree.find(ast.Name, test))
    known = [f"`{name}` is {shown(values[name])}" for name in names if name in values]
    was, needed = ("true", "false") if result else ("false", "true")
    text = (
        f"{quoted(test)} is {was} when {listed(known)}. The answer is right only if it is {needed} "
        "in that case, so this condition does not ask the right question."
    )
    return Finding(text, call.tree.line(test), name="wrong-condition") if known else None


def _tests(inputs: Inputs, call: Call) -> Iterator[ast.expr]:
    tree, evidence = call.tree, inputs.evidence
    own = {function.name for function in tree.find(ast.FunctionDef)}
    for node in tree.within(call.function):
        for test in [node.test] if isinstance(node, ast.If) else getattr(node, "ifs", []):
            if not evidence.has_run(tree, test) or own & set(map(called, tree.within(test))):
                continue
            # A True or a False follows from almost any test, though its variables may be at fault.
            names = {name.id for name in tree.find(ast.Name, test)} - {*parameters(call.function)}
            is_direct = not names & {name.id for name in tree.names(call.function, stored=True)}
            if type(inputs.rows[0].right) is not bool or is_direct:
                yield test


def _moment_for_all(inputs: Inputs, rows: list[Row]) -> Moment | None:
    first = _moment(inputs.function(), rows[0])
    return first if first and all(_moment(inputs.function(), row) for row in rows[1:]) else None


def _moment(function: Any, row: Row) -> Moment | None:
    """The first at which the condition has to be turned round, if that is enough."""
    moments: list[Moment] = []
    turned: tuple[int, ...] = ()
    count = 0

    def hook(result: object, variables: dict[str, Any]) -> bool:
        nonlocal count
        if not turned and count < MOST_TIMES:
            values = {name: value for name, value in variables.items() if is_plain(value)}
            moments.append((bool(result), copied(values)))
        count += 1
        return bool(result) != (count - 1 in turned)

    function.__globals__[HOOK] = hook
    answer_of(function, row.arguments)
    times = range(len(moments))[::-1]  # by then, the variables show more of the case
    for turned in [*combinations(times, 1), *combinations(times[:MOST_TIMES_FOR_TWO], 2)]:
        count = 0
        if is_same(answer_of(function, row.arguments), row.right):
            return moments[turned[-1]]
    return None
