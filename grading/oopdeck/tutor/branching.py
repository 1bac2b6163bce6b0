"""Watches what a function's conditions give on many inputs, where no edit has explained a fault."""

import ast
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple

from ..analysis.syntax import called, parameters, quoted
from ..analysis.words import listed
from .finding import Finding
from .inputs import Call, Inputs, Row, is_same
from .lab import Edit
from .recording import answer_of, copied, shown
from .variations import is_plain

MOST_TESTS = 8
MOST_TIMES = 40  # that one condition is turned round, each in its own call
MOST_TIMES_FOR_TWO = 12
MOST_MORE = 8  # passes of a loop that has stopped too soon
OTHER_ROWS = 6
FEWEST_ROWS = 3
HOOK = "__test__"
HOW_OFTEN = "is never true", "is true exactly once", "is true more than once"


class Moment(NamedTuple):
    result: bool
    values: dict[str, Any]


class Watch:
    """Runs the function, once each of its conditions has been put inside a call of the hook."""

    def __init__(self, function: Any, count: int) -> None:
        self._function, self._count = function, count
        function.__globals__[HOOK] = self._hook

    def run(
        self, row: Row, test: int = -1, turned: tuple[int, ...] = (), keeps_values: bool = False
    ) -> Any:
        """One condition gives the opposite result at the times that are `turned`."""
        self.moments: list[list[Moment]] = [[] for _ in range(self._count)]
        self._turned, self._keeps_values = {(test, time) for time in turned}, keeps_values
        return answer_of(self._function, row.arguments)

    def _hook(self, test: int, result: object, variables: dict[str, Any]) -> bool:
        earlier = self.moments[test]
        is_kept = self._keeps_values and len(earlier) < MOST_TIMES
        values = copied({k: v for k, v in variables.items() if is_plain(v)}) if is_kept else {}
        earlier.append(Moment(bool(result), values))
        return bool(result) != ((test, len(earlier) - 1) in self._turned)


def wrong_branching(inputs: Inputs, call: Call) -> Finding | None:
    tree, tests = call.tree, list(_tests(call))[:MOST_TESTS]
    # To stop a recursion at another depth can give almost any answer.
    if not tests or call.function.name in map(called, tree.within(call.function)):
        return None
    text = tree.source.text
    for number, test in sorted(enumerate(tests), key=lambda each: tree.span(each[1]), reverse=True):
        start, end = tree.span(test)
        text = f"{text[:start]}{HOOK}({number}, ({text[start:end]}), locals()){text[end:]}"

    def look() -> Finding | None:
        watch = Watch(inputs.function(), len(tests))
        return _case_missed(inputs, call, watch, tests) or _wrong_test(inputs, call, watch, tests)

    with inputs.lab.edited(Edit(tree.source, 0, len(tree.source.text), text)):
        return inputs.lab.attempt(look)


def _tests(call: Call) -> Iterator[ast.expr]:
    """None is inside another."""
    inside: set[ast.AST] = set()
    for node in call.tree.within(call.function):
        is_tested = isinstance(node, ast.If | ast.While) and node not in inside
        for test in [node.test] if is_tested else getattr(node, "ifs", []):  # type: ignore[attr-defined]
            if test not in inside and not isinstance(test, ast.Constant):
                inside.update(call.tree.within(test))
                yield test


def _case_missed(inputs: Inputs, call: Call, watch: Watch, tests: list[ast.expr]) -> Finding | None:
    """The answer is wrong whenever a condition in a loop goes one way, and seldom otherwise."""
    tree, rows = call.tree, inputs.rows
    last = inputs.evidence.last_to_run(tree, call.function)
    cases: list[list[str]] = []
    for row in rows:
        watch.run(row)
        cases.append([_how_often([each.result for each in its]) for its in watch.moments])
    for number, test in enumerate(tests):
        case, loop = cases[0][number], tree.loop_around(test)
        like = [row for row, its in zip(rows, cases, strict=True) if its[number] == case]
        unlike = [
            row for row, its in zip(rows, cases, strict=True) if its[number] not in (case, "")
        ]
        # A case that the loop does meet is more often counted wrongly than left out.
        is_ordinary = case in HOW_OFTEN[1:] and not isinstance(
            getattr(last, "value", 0), ast.Constant
        )
        if is_ordinary or len({repr(row.own) for row in rows}) == 1:
            continue
        if not case or not last or not loop or getattr(loop, "test", None) is test:
            continue
        if min(len(like), len(unlike)) < FEWEST_ROWS or not all(row.is_wrong for row in like):
            continue
        if 5 * sum(row.is_wrong for row in unlike) <= len(unlike):
            text = (
                f"For this input, {quoted(test)} on line {test.lineno} {case}. The function does "
                f"not handle that case: it comes to this line and gives {shown(rows[0].own)}. The "
                "answer is wrong for every such input that was tried, and right for most others."
            )
            return Finding(text, tree.line(last), name="case-not-handled")
    return None


def _how_often(results: list[bool]) -> str:
    if len(results) > 1 and all(results):
        return "is true every time"
    return HOW_OFTEN[min(sum(results), 2)] if results else ""


def _wrong_test(inputs: Inputs, call: Call, watch: Watch, tests: list[ast.expr]) -> Finding | None:
    """To turn one condition round, once or twice, mends each wrong answer. No other does so."""
    others = sorted((row for row in inputs.rows[1:] if row.is_wrong), key=lambda r: len(repr(r)))
    others = others[:: len(others) // OTHER_ROWS + 1]
    found = []
    for number, test in enumerate(tests):
        turn = partial(_moment_to_turn, watch, number)
        if _may_be_blamed(inputs, call, test) and (moment := turn(inputs.rows[0])):
            found += [(test, moment)] if all(map(turn, others)) else []
    if len(found) != 1:
        return None
    test, (result, values) = found[0]
    names = dict.fromkeys(name.id for name in call.tree.find(ast.Name, test))
    known = [f"`{name}` is {shown(values[name])}" for name in names if name in values]
    was, needed = ("true", "false") if result else ("false", "true")
    text = (
        f"{quoted(test)} is {was} when {listed(known)}. If it were {needed} in that case, the "
        "answer would be right. So this condition does not ask the right question."
    )
    return Finding(text, call.tree.line(test), name="wrong-condition") if known else None


def _may_be_blamed(inputs: Inputs, call: Call, test: ast.expr) -> bool:
    tree = call.tree
    own = {function.name for function in tree.find(ast.FunctionDef)}
    if isinstance(test, ast.Name) or own & set(map(called, tree.within(test))):
        return False
    if isinstance(branch := tree.parent[test], ast.If) and tree.find(ast.Break, branch):
        return False  # it may be the `break` that is wrong
    got, right = inputs.rows[0].own, inputs.rows[0].right
    if type(got) is type(right) is list and sorted(map(repr, got)) == sorted(map(repr, right)):
        return False  # with the right results, the tests of any sort give any order
    # A True or a False follows from almost any test, though its variables may be at fault.
    names = {name.id for name in tree.find(ast.Name, test)} - {*parameters(call.function)}
    is_direct = not names & {name.id for name in tree.names(call.function, stored=True)}
    return type(inputs.rows[0].right) is not bool or is_direct


def _moment_to_turn(watch: Watch, test: int, row: Row) -> Moment | None:
    watch.run(row, keeps_values=True)
    moments = watch.moments[test][:MOST_TIMES]
    if not moments:
        return None
    times = range(len(moments))[::-1]  # by then, the variables show more of the case
    going_on = [tuple(range(len(moments) + n, len(moments) - 2, -1)) for n in range(MOST_MORE)]
    for turned in [
        *combinations(times, 1),
        *combinations(times[:MOST_TIMES_FOR_TWO], 2),
        *going_on,
    ]:
        if is_same(watch.run(row, test, turned), row.right):
            return moments[turned[-1]]
    return None
