"""Small changes to one line, each of which is a mistake that beginners make."""

import ast
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..analysis import syntax
from ..analysis.tree import Tree

BOUNDARY = "`{new}` and `{old}` differ only when the two sides are equal."
OPPOSITE = "`{new}` gives the opposite of `{old}`."
IN_PLACE_OF = "The changed line has `{new}` in place of `{old}`."
BOTH = "`and` needs both sides to be true, and `or` needs only one."
OPERATORS: dict[type, tuple[str, str, str]] = {
    ast.Lt: ("<", "<=", BOUNDARY),
    ast.LtE: ("<=", "<", BOUNDARY),
    ast.Gt: (">", ">=", BOUNDARY),
    ast.GtE: (">=", ">", BOUNDARY),
    ast.Eq: ("==", "!=", OPPOSITE),
    ast.NotEq: ("!=", "==", OPPOSITE),
    ast.In: ("in", "not in", OPPOSITE),
    ast.NotIn: ("not in", "in", OPPOSITE),
    ast.Is: ("is", "is not", OPPOSITE),
    ast.IsNot: ("is not", "is", OPPOSITE),
    ast.And: ("and", "or", BOTH),
    ast.Or: ("or", "and", BOTH),
    ast.Add: ("+", "-", IN_PLACE_OF),
    ast.Sub: ("-", "+", IN_PLACE_OF),
}
OTHER_FUNCTIONS = {"max": "min", "min": "max", "any": "all", "all": "any"}


class Change(NamedTuple):
    line: int
    text: str  # the whole line, with its indentation
    lesson: str
    is_removal: bool = False


def changes_to(tree: Tree, statement: ast.stmt) -> Iterator[Change]:
    """Of a statement; or of its first line, if it holds others."""
    line, indent = statement.lineno, tree.indent(statement)
    whole = tree.source.text.split("\n")[line - 1]
    is_alone = whole.partition("  #")[0].strip() == tree.text(statement)
    is_simple = isinstance(statement, ast.Expr | ast.Raise | ast.Delete | ast.AugAssign)
    if is_alone and (is_simple or syntax.target_of(statement)) and not syntax.is_idle(statement):
        yield Change(line, f"{indent}pass", "The work of that line is no longer done.", True)
    for node in tree.header(statement):
        for (start, end), text, lesson in _replacements(tree, node):
            number = tree.source.text.count("\n", 0, start) + 1
            first = tree.offset(number)
            old = tree.source.text.split("\n")[number - 1]
            is_in_a_text = tree.around(node, ast.JoinedStr) or tree.around(node, ast.Raise)
            if end <= first + len(old) and not is_in_a_text:
                yield Change(number, old[: start - first] + text + old[end - first :], lesson)


def _replacements(tree: Tree, node: Any) -> Iterator[tuple[tuple[int, int], str, str]]:
    if isinstance(node, ast.Compare):
        sides = zip([node.left, *node.comparators], node.ops, node.comparators, strict=False)
        for left, operator, right in sides:
            yield from _other_operator(tree, left, operator, right)
    elif isinstance(node, ast.BoolOp):
        yield from _other_operator(tree, node.values[0], node.op, node.values[1])
    elif isinstance(node, ast.BinOp):
        yield from _other_operator(tree, node.left, node.op, node.right)
    elif isinstance(node, ast.AugAssign):
        between = tree.span(node.target)[1], tree.span(node.value)[0]
        if "(" not in tree.source.text[slice(*between)]:
            yield between, " = ", "`=` replaces the old value, and does not build on it."
    elif isinstance(node, ast.UnaryOp) and tree.text(node).startswith("not "):
        lesson = "Without `not`, that part of the line gives the opposite."
        yield tree.span(node), tree.text(node).removeprefix("not "), lesson
    elif isinstance(node, ast.Constant) and isinstance(old := node.value, int):
        others = {not old} if isinstance(old, bool) else {old + 1, abs(old - 1)}
        for new in others:
            yield tree.span(node), str(new), IN_PLACE_OF.format(old=old, new=new)
    elif isinstance(node, ast.Return) and isinstance(node.value, ast.Call):
        lesson = "A function that does not say `return` gives None, whatever it worked out."
        yield tree.span(node), tree.text(node).removeprefix("return").lstrip(), lesson
    elif isinstance(node, ast.Assign) and (name := syntax.own_attribute(node.targets[0])):
        lesson = "Without `self.` it is a local variable, which is gone when the method ends."
        yield tree.span(node.targets[0]), name, lesson
    elif isinstance(node, ast.Call):
        yield from _other_call(tree, node)


def _other_operator(
    tree: Tree, left: ast.AST, operator: ast.AST, right: ast.AST
) -> Iterator[tuple[tuple[int, int], str, str]]:
    if type(operator) in OPERATORS:
        old, new, lesson = OPERATORS[type(operator)]
        between = tree.span(left)[1], tree.span(right)[0]
        text = tree.source.text[slice(*between)]
        if old in text:
            yield between, text.replace(old, new, 1), lesson.format(old=old, new=new)


def _other_call(tree: Tree, call: ast.Call) -> Iterator[tuple[tuple[int, int], str, str]]:
    name, function = syntax.called(call), call.func
    if isinstance(function, ast.Name) and name in OTHER_FUNCTIONS:
        other = OTHER_FUNCTIONS[name]
        yield tree.span(function), other, IN_PLACE_OF.format(old=name, new=other)
    elif name == "list" and len(call.args) == 1 and not isinstance(call.args[0], ast.GeneratorExp):
        yield tree.span(call), tree.text(call.args[0]), "Without `list`, no copy is made."
    elif isinstance(function, ast.Attribute) and name in ("copy", "strip", "lower"):
        if not call.args:
            yield tree.span(call), tree.text(function.value), f"`{name}` is no longer called."
    elif isinstance(function, ast.Attribute) and name == "pop" and call.args:
        yield tree.span(call), f"{tree.text(function)}()", "With no index, `pop` takes the last."
