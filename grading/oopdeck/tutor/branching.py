"""Watches what a function's conditions give on many inputs, where no edit has explained a fault."""

import ast
from collections.abc import Iterator
from typing import Any

from ..analysis.syntax import called, quoted
from .finding import Finding
from .inputs import Call, Inputs, Row
from .lab import Edit
from .recording import answer_of, shown

MOST_TESTS = 8
FEWEST_ROWS = 3
HOOK = "__test__"
HOW_OFTEN = "is never true", "is true exactly once", "is true more than once"


class Watch:
    """Runs the function, once each of its conditions has been put inside a call of the hook."""

    def __init__(self, function: Any, count: int) -> None:
        self._function, self._count = function, count
        function.__globals__[HOOK] = self._hook

    def run(self, row: Row) -> list[list[bool]]:
        """What each condition gave, each time."""
        self._results: list[list[bool]] = [[] for _ in range(self._count)]
        answer_of(self._function, row.arguments)
        return self._results

    def _hook(self, test: int, result: object) -> bool:
        self._results[test].append(bool(result))
        return bool(result)


def wrong_branching(inputs: Inputs, call: Call) -> Finding | None:
    tree, tests = call.tree, list(_tests(call))[:MOST_TESTS]
    # To stop a recursion at another depth can give almost any answer.
    if not tests or call.function.name in map(called, tree.within(call.function)):
        return None
    text = tree.source.text
    for number, test in sorted(enumerate(tests), key=lambda each: tree.span(each[1]), reverse=True):
        start, end = tree.span(test)
        text = f"{text[:start]}{HOOK}({number}, ({text[start:end]})){text[end:]}"

    def look() -> Finding | None:
        watch = Watch(inputs.function(), len(tests))
        return _case_missed(inputs, call, watch, tests)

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
        cases.append([_how_often(results) for results in watch.run(row)])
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
