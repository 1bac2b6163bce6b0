"""A test whose answer is settled in advance, or that asks something other than it seems to."""

import ast
import operator
import re
from collections.abc import Callable
from typing import Any

from ...analysis.syntax import called, last_name, quoted, target_of
from ...analysis.tree import JUMPS
from .scope import Findings, Scope

ORDERS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
}


def _is_fixed(node: ast.AST) -> bool:
    """Whether it is a literal, or a constant by its name."""
    is_literal = isinstance(node, ast.Constant) and not isinstance(node.value, bool | None)
    return is_literal or (isinstance(node, ast.Name) and node.id.isupper())


def or_with_a_bare_value(scope: Scope) -> Findings:
    for node in scope.find(ast.BoolOp):
        word = "or" if isinstance(node.op, ast.Or) else "and"
        outer = scope.tree.parent[node]
        compares = [part for part in node.values if isinstance(part, ast.Compare)]
        is_choice = word == "or" and isinstance(node.values[0], ast.BoolOp)  # a and b or c
        bare = [part for part in node.values if _is_fixed(part)]
        if isinstance(outer, ast.Compare) and bare:
            yield scope.say(
                node,
                f"{quoted(node)} is calculated first, and gives just one of its values, so only "
                "that one is compared. Compare with each, or ask whether the value is "
                "`in` a tuple.",
            )
        elif compares and bare and not is_choice:
            yield scope.say(
                node,
                f"Each side of `{word}` is a test of its own, and {quoted(bare[0])} alone is "
                "always true. Write a whole comparison on each side.",
            )
        elif len(compares) == 1 and (twin := _left_out_of_the_comparison(node, compares[0])):
            yield scope.say(
                node,
                f"Each side of `{word}` is a test of its own, so {quoted(twin)} is not compared "
                "with anything: it only counts as true. Write a whole comparison on each side.",
                is_cause=len(node.values) > 2,
            )


def _left_out_of_the_comparison(node: ast.BoolOp, compare: ast.Compare) -> ast.expr | None:
    """The `a` of `a and b == c`, unless it looks like a flag or a guard."""
    for part in node.values:
        if type(part) is type(compare.left) is ast.Subscript and part is node.values[0]:
            if ast.unparse(part) not in ast.unparse(compare):
                return part
        name = last_name(part) if isinstance(part, ast.Name | ast.Attribute) else ""
        is_flag = name.lstrip("_").startswith(("is", "has", "can")) or name.endswith("ed")
        if name and not is_flag and ast.unparse(part) not in ast.unparse(compare):
            others = *node.values, compare.left, *compare.comparators
            pairs = [other for other in others if last_name(other) == name]
            is_membership = isinstance(compare.ops[0], ast.In | ast.NotIn)
            is_membership &= part is node.values[0] and compare is node.values[-1]
            if len(pairs) > 1 or is_membership:
                return part
    return None


def always_the_same_answer(scope: Scope) -> Findings:
    for node in scope.find(ast.BoolOp):
        is_or = isinstance(node.op, ast.Or)
        tests = [
            (ast.unparse(part.left), ast.unparse(part.comparators[0]))
            for part in node.values
            if isinstance(part, ast.Compare)
            and isinstance(part.ops[0], ast.NotEq if is_or else ast.Eq)
            and _is_fixed(part.comparators[0])
        ]
        word, other = ("or", "and") if is_or else ("and", "or")
        if len(tests) > 1 and tests[0][0] == tests[1][0] and tests[0][1] != tests[1][1]:
            yield scope.say(
                node,
                f"`{tests[0][0]}` cannot be both {tests[0][1]} and {tests[1][1]}, so this test is "
                f"always {is_or}. Use `{other}` in place of `{word}`.",
            )
        if not is_or and len(node.values) == 2 and _exclude_each_other(*node.values):
            text = f"No value passes both tests in {quoted(node)}, so it is never true."
            yield scope.say(node, f"{text} Is `or` meant, in place of `and`?")
    for test in scope.find(ast.Compare):
        if why := _why_settled(scope, test):
            text = f"{quoted(test)} always gives the same answer: {why}."
            value = _constant(scope, test.comparators[0])
            if value is not test.comparators[0]:
                text += f" {last_name(test.comparators[0])} gets that value on line {value.lineno}."
            yield scope.say(test, text)


def _why_settled(scope: Scope, test: ast.Compare) -> str | None:
    left, sign, right = test.left, test.ops[0], test.comparators[0]
    if len(test.ops) > 1:
        return None
    right = _constant(scope, right)
    if scope.tree.text(left) == scope.tree.text(right) and not scope.tree.find(ast.Call, left):
        return "it compares something with itself"
    if isinstance(left, ast.Constant):
        left, right = right, left
    elif called(left) == "len" and isinstance(sign, ast.Lt | ast.GtE) and ast.unparse(right) == "0":
        return "a length is never below 0"
    if not isinstance(sign, ast.Eq | ast.NotEq) or not isinstance(right, ast.Constant):
        return None
    made = _assigned_once(scope, left)
    value, maker = right.value, called(made)
    for case in re.findall(r"\.(lower|casefold|upper)\(\)(?:\.strip\(\))?$", ast.unparse(made)):
        if isinstance(value, str) and getattr(value, case)() != value:
            return f"after {case}(), no text can be {value!r}"
    if (
        type(value) is int
        and maker
        and maker in (scope.program.interface.reads, "input", "strip", "lower", "str")
    ):
        return f"one side is text, and the text '{value}' never equals the number {value}"
    if isinstance(value, str) and maker in ("int", "len"):
        return f"one side is a number, and a number never equals the text {value!r}"
    return None


def _constant(scope: Scope, node: ast.expr) -> ast.expr:
    """The literal that a name in capitals stands for."""
    name = last_name(node)
    lines = scope.tree.find(ast.Assign) if name.isupper() else []
    values = [line.value for line in lines if last_name(line.targets[0]) == name]
    return values[0] if len(values) == 1 and isinstance(values[0], ast.Constant) else node


def _assigned_once(scope: Scope, node: ast.expr) -> ast.expr:
    """What a local name stands for, if only one line gives it a value."""
    if not isinstance(node, ast.Name) or node.id in [each.arg for each in scope.find(ast.arg)]:
        return node
    stores = [n for n in scope.tree.names(scope.node, stored=True) if n.id == node.id]
    statement = scope.tree.parent[stores[0]] if len(stores) == 1 else None
    return statement.value if isinstance(statement, ast.Assign) else node


def bitwise_for_logical(scope: Scope) -> Findings:
    for node in scope.find(ast.Compare):
        for part in node.comparators[:-1]:
            if isinstance(part, ast.BinOp) and isinstance(part.op, ast.BitAnd | ast.BitOr):
                sign, word = ("&", "and") if isinstance(part.op, ast.BitAnd) else ("|", "or")
                yield scope.say(
                    node,
                    f"{sign} calculates with binary digits (0 and 1), before anything is "
                    f"compared. To join two tests, Python uses the word `{word}`.",
                )


def branch_never_taken(scope: Scope) -> Findings:
    for first in scope.find(ast.If):
        block = scope.tree.block_of(first)
        later = first.orelse[:1]
        if not later and isinstance(first.body[-1], JUMPS):
            later = block[block.index(first) + 1 :][:1]
        for second in later:
            if isinstance(second, ast.If) and _covers(first.test, second.test):
                yield scope.say(
                    first,
                    f"Whenever {quoted(second.test)} on line {second.lineno} is true, "
                    f"{quoted(first.test)} is true as well, and comes first. So the later branch "
                    f"never runs. Put the test on line {second.lineno} first.",
                    is_cause=False,
                )


def _covers(first: ast.expr, second: ast.expr) -> bool:
    """Whether the second implies the first."""
    results = _results(first, second)
    return bool(results) and (False, True) not in results


def _exclude_each_other(first: ast.expr, second: ast.expr) -> bool:
    results = _results(first, second)
    return bool(results) and (True, True) not in results and "==" not in ast.unparse(first)


def _results(first: ast.expr, second: ast.expr) -> set[tuple[bool, bool]]:
    """What two tests can give together, if both compare one thing with a number."""
    tests = []
    for test in first, second:
        if not isinstance(test, ast.Compare) or len(test.ops) > 1:
            return set()
        limit = getattr(test.comparators[0], "value", None)
        if type(limit) is not int or type(test.ops[0]) not in ORDERS:
            return set()
        tests.append((ast.unparse(test.left), ORDERS[type(test.ops[0])], limit))
    (name, holds, limit), (other_name, other_holds, other_limit) = tests
    samples = [edge + step for edge in (limit, other_limit) for step in (-1, -0.5, 0, 0.5, 1)]
    return {(holds(n, limit), other_holds(n, other_limit)) for n in samples if name == other_name}


def second_if_undoes_the_first(scope: Scope) -> Findings:
    for first in scope.find(ast.If):
        block = scope.tree.block_of(first)
        if first.orelse:
            continue
        for second in block[block.index(first) + 1 :][:1]:
            target = target_of(first.body[-1])
            if not (
                target and isinstance(second, ast.If) and isinstance(first.body[-1], ast.Assign)
            ):
                continue
            name, value = ast.unparse(target), ast.unparse(first.body[-1].value)
            is_met = ast.unparse(second.test) in (f"{name} == {value}", f"{name} is {value}")
            if is_met and ast.unparse(second.body[-1]).startswith(f"{name} = "):
                yield scope.say(
                    second,
                    f"The `if` above has just made this test true, so this one runs too and "
                    f"changes `{name}` again. Only one of the two should run: use `elif` or "
                    "`else`.",
                )


def second_if_overwrites_the_first(scope: Scope) -> Findings:
    for first in scope.find(ast.If):
        block = scope.tree.block_of(first)
        for second in block[block.index(first) + 1 :][:1]:
            target = target_of(first.body[-1]) if not first.orelse else None
            name = ast.unparse(target) if target else ""
            if name and isinstance(second, ast.If) and name not in ast.unparse(second.test):
                if _always_assigns([second], name):
                    yield scope.say(
                        second,
                        f"This `if` always runs, and always assigns `{name}` again. So the value "
                        "from the `if` above it is lost. Join the two with `elif`.",
                    )


def _always_assigns(block: list[ast.stmt], name: str) -> bool:
    last = block[-1] if block else None
    if isinstance(last, ast.If):
        return _always_assigns(last.body, name) and _always_assigns(last.orelse, name)
    text = ast.unparse(last) if last else ""
    return text.startswith(f"{name} = ") and text.count(name) == 1


RULES = (
    second_if_overwrites_the_first,
    or_with_a_bare_value,
    bitwise_for_logical,
    always_the_same_answer,
    second_if_undoes_the_first,
    branch_never_taken,
)
