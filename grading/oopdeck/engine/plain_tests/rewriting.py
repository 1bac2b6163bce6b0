"""Turns a test's assertions into calls that keep the value found apart from the one wanted."""

import ast
import re
from typing import Any

from .expectations import UNITTEST_METHODS

OPERATORS: dict[type[ast.cmpop], str] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.In: "in",
    ast.NotIn: "not in",
}
RAISES = re.compile(r"(\w+\.)?raises|self\.assertRaises\w*")
CALLS_FOR_US = ("raises", "assertRaises")  # each also has the form raises(Error, function, ...)
PATCHES = re.compile(r"(\w+\.)*patch(\.dict|\.multiple)?|\w+\.(setattr|delattr)")
WANTED = re.compile(r"(?i:expect|want|correct)|^[A-Z_]{2,}$")
FOUND = re.compile(r"(?i)actual|result|^got")


class Assertions(ast.NodeTransformer):
    """Each call that it makes is named `expect_...`, and has the value found as first argument."""

    def __init__(self) -> None:
        self._is_in_a_test = False

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outer, self._is_in_a_test = self._is_in_a_test, node.name.startswith("test")
        self.generic_visit(node)
        self._is_in_a_test = outer
        return node

    def visit_Assert(self, node: ast.Assert) -> list[ast.stmt]:
        parts, statements = [node.test], []
        if isinstance(node.test, ast.BoolOp) and isinstance(node.test.op, ast.And):
            parts = node.test.values
        for part in parts:
            found, conditions = _conditions(part)
            message = ast.Lambda(_no_arguments(), node.msg or ast.Constant(None))
            wanted = ast.List([_tuple(*each) for each in conditions], ast.Load())
            statements.append(self._expect("expect_all", node, found, wanted, message))
        return statements

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        call = node.value
        if not isinstance(call, ast.Call) or not call.args:
            return node
        if any(isinstance(argument, ast.Starred) for argument in call.args[:2]):
            return node
        owner, _, name = ast.unparse(call.func).rpartition(".")
        if name in CALLS_FOR_US and len(call.args) > 1:
            manager = ast.Call(call.func, call.args[:1], [])
            body = _at(node, ast.Expr(ast.Call(call.args[1], call.args[2:], call.keywords)))
            return self.visit_With(_at(node, ast.With([ast.withitem(manager)], [body])))
        if owner != "self" or name not in UNITTEST_METHODS:
            return node
        others = list(call.args)
        is_swapped = len(others) > 1 and UNITTEST_METHODS[name] in OPERATORS.values()
        is_swapped = is_swapped and _is_the_wanted_side(others[0], others[1])
        found = others.pop(1 if is_swapped else 0)
        source = ast.unparse(others[0]) if others else ""
        rest = ast.List(others, ast.Load())
        options = ast.Dict(
            [ast.Constant(each.arg) if each.arg else None for each in call.keywords],
            [each.value for each in call.keywords],
        )
        method = _tuple(name, call.func, is_swapped, source)
        return self._expect("expect_method", node, found, method, rest, options)

    def visit_With(self, node: ast.With) -> ast.AST:
        self.generic_visit(node)
        for item in node.items:
            call = item.context_expr
            if (
                isinstance(call, ast.Call)
                and call.args
                and RAISES.fullmatch(ast.unparse(call.func))
            ):
                patterns = [each.value for each in call.keywords if each.arg == "match"]
                arguments = [call.args[0], call, *(patterns or call.args[1:2])]
                item.context_expr = _at(call, _call("expect_error", *arguments))
        return node

    def _expect(self, name: str, place: ast.stmt, found: ast.expr, *rest: ast.expr) -> ast.stmt:
        # A transcript does not show a helper's lines, so the message has to name the value.
        about = ast.Constant("" if self._is_in_a_test else ast.unparse(found))
        statement: ast.stmt = _at(place, ast.Expr(_call(name, found, *rest, about)))
        return statement


class PatchTargets(ast.NodeTransformer):
    """Makes `patch("bank.random")` and the like look in the modules that the student's code has."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if node.args and PATCHES.fullmatch(ast.unparse(node.func)):
            node.args[0] = _at(node, _call("_patch_target", node.args[0]))
        return node


# The operator, the other side, that side's source, and whether it stands on the left.
Condition = tuple[str, ast.expr, str, bool]


def _conditions(test: ast.expr) -> tuple[ast.expr, list[Condition]]:
    """The value that an assertion is about, and what must be true of it."""
    match test:
        case ast.UnaryOp(ast.Not(), value):
            return value, [_condition("false", ast.Constant(None))]
        case ast.Call(ast.Name("isinstance"), [value, kind], []):
            return value, [_condition("isinstance", kind)]
        case ast.Call(ast.Attribute(value, "startswith" | "endswith" as method), [part], []):
            return value, [_condition(method, part)]
        case ast.Compare(left, [operator], [right]):
            sign = OPERATORS[type(operator)]
            if _is_the_wanted_side(left, right):
                return right, [_condition(sign, left, is_on_the_left=True)]
            return left, [_condition(sign, right)]
        case ast.Compare(low, [first, second], [value, high]) if not _acts(low) and not _acts(high):
            below = _condition(OPERATORS[type(first)], low, is_on_the_left=True)
            return value, [below, _condition(OPERATORS[type(second)], high)]
    return test, [_condition("true", ast.Constant(None))]


def _condition(sign: str, other: ast.expr, is_on_the_left: bool = False) -> Condition:
    return sign, other, ast.unparse(other), is_on_the_left


def _is_the_wanted_side(left: ast.expr, right: ast.expr) -> bool:
    """As in `3 == total()`. It must call nothing, since it is then worked out second."""
    if _acts(left) or _is_literal(right) or _is_named_as_wanted(right):
        return False
    is_found = isinstance(right, ast.Name) and bool(FOUND.search(right.id))
    return _is_literal(left) or _is_named_as_wanted(left) or is_found


def _is_named_as_wanted(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and bool(WANTED.search(node.id))


def _is_literal(node: ast.expr) -> bool:
    return not any(isinstance(part, ast.Name) for part in ast.walk(node))


def _acts(node: ast.expr) -> bool:
    return any(isinstance(part, ast.Call | ast.NamedExpr) for part in ast.walk(node))


def _call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


def _tuple(*items: ast.expr | str | bool) -> ast.Tuple:
    nodes = [item if isinstance(item, ast.expr) else ast.Constant(item) for item in items]
    return ast.Tuple(nodes, ast.Load())


def _no_arguments() -> ast.arguments:
    return ast.arguments([], [], None, [], [], None, [])


def _at(place: ast.AST, node: Any) -> Any:
    return ast.fix_missing_locations(ast.copy_location(node, place))
