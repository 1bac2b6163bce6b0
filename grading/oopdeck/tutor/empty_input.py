"""The ways in which a function misses the case of an empty list."""

import ast
from collections.abc import Callable, Mapping

from ..analysis.effects import changes_to
from ..analysis.syntax import called, quoted
from ..analysis.tree import Tree
from .finding import Finding

HasRun = Callable[[ast.AST], bool]
EMPTY = {"[]": list, "()": tuple, "''": str, "{}": dict, "None": type(None)}


def empty_names(values: Mapping[str, object]) -> list[str]:
    return [name for name, v in values.items() if type(v) in (list, tuple, str, dict) and not v]


def tests_for_empty(tree: Tree, function: ast.AST, name: str) -> list[ast.expr]:
    """Such as `name == []`, `len(name) == 0` and `not name`, in the order of the source."""
    forms = {f"not {name}", f"len({name}) == 0", f"len({name}) < 1", f"not len({name})"}
    forms |= {f"{name} {sign} {empty}" for empty in EMPTY for sign in ("==", "is")}
    tests = (n for n in tree.within(function) if isinstance(n, ast.Compare | ast.UnaryOp))
    return [test for test in tests if ast.unparse(test) in forms]


def _named(empty: object) -> str:
    return (
        "an empty text"
        if type(empty) is str
        else f"an empty {type(empty).__name__.replace('dict', 'dictionary')}"
    )


def _holds(test: ast.expr, value: object) -> bool:
    if isinstance(test, ast.Compare) and not called(test.left):
        is_same_kind = EMPTY[ast.unparse(test.comparators[0])] is type(value)
        return is_same_kind and (isinstance(test.ops[0], ast.Eq) or type(value) is not list)
    return True


def also_too_narrow(tests: list[ast.expr], value: object) -> str:
    if any(_holds(test, value) for test in tests):
        return ""
    return f" That test is also false for {_named(value)}, so test the length instead."


def mistaken_empty_test(
    tree: Tree, function: ast.AST, values: Mapping[str, object], has_run: HasRun
) -> Finding | None:
    """The code means to test for an empty value, and its test is false for this one."""
    for name in empty_names(values):
        tests = [test for test in tests_for_empty(tree, function, name) if has_run(test)]
        if not tests or any(_holds(test, values[name]) for test in tests):
            continue
        if any(map(has_run, changes_to(tree, function, name))):
            continue
        return Finding(
            f"`{name}` is {_named(values[name])}, and {quoted(tests[0])} is false for that, "
            "so this test misses it. An empty list, an empty tuple and None are not equal to each "
            "other. Test the length, which works for a list and for a tuple.",
            tree.line(tests[0]),
            name="wrong-test-for-empty",
        )
    return None


def loop_never_entered(
    tree: Tree, loop: ast.For | ast.While, values: Mapping[str, object], has_run: HasRun
) -> str:
    """Says so, if the loop had nothing to go through because an input is empty."""
    names = empty_names(values)
    if not names or not has_run(loop) or any(map(has_run, loop.body)):
        return ""
    text = f"`{names[0]}` is empty, so the loop on line {loop.lineno} runs zero times."
    if tests := tests_for_empty(tree, loop, names[0]):
        outer = tree.parent[tests[0]]
        test = outer if isinstance(outer, ast.BoolOp) and type(outer.op) is ast.Or else tests[0]
        text += f" The test {quoted(test)} is inside the loop, so it never runs: move it above."
        text += also_too_narrow(tests, values[names[0]])
    return text
