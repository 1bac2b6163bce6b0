"""Lets one version of a method do the work, while another keeps its own attributes up to date.

So a method that stands in adds to the student's state, and the student's methods add to its.
"""

import ast
from collections.abc import Collection
from copy import deepcopy

from ...analysis import syntax
from ...analysis.effects import MUTATING, attribute_changed_by
from .reference import SUFFIX

RESULT, GIVEN = "result" + SUFFIX, "given" + SUFFIX


def add_bookkeeping(
    method: ast.FunctionDef, other: list[ast.FunctionDef], attributes: Collection[str], tag: str
) -> list[ast.FunctionDef]:
    """Have `method` end by doing what `other[0]` does to these attributes, and nothing else.

    The rest of `other` are its helpers. Returns the methods to add to the class, named after `tag`.
    """
    nodes = (node for each in other for node in ast.walk(each))
    if not any(attribute_changed_by(node) in attributes for node in nodes):
        return []
    if syntax.parameters(method)[:1] != ["self"]:
        return []
    # A helper that is a property or a static method is called as it is.
    copied = [other[0], *(each for each in other[1:] if not each.decorator_list)]
    names = {each.name: f"_{tag}_{each.name}{SUFFIX}" for each in copied}
    as_they_are = {each.name for each in other} - names.keys()
    added = [
        _Slicer(deepcopy(each), attributes, names, as_they_are, method.name == "__init__").sliced()
        for each in copied
    ]
    _call_at_the_end(method, added[0])
    return added


def tolerant(statement: ast.stmt, errors: str = "Exception") -> ast.stmt:
    """The statement, passed over if it raises."""
    handler = ast.ExceptHandler(ast.Name(errors, ast.Load()), None, [ast.Pass()])
    return ast.Try([statement], [handler], [], [])


def _call_at_the_end(method: ast.FunctionDef, sliced: ast.FunctionDef) -> None:
    available = syntax.parameters(method)[1:]
    optional = available[len(available) - len(method.args.defaults) :]
    wanted = syntax.parameters(sliced)[2:]
    values = []
    for place, name in enumerate(wanted):
        by_place = available[place] if place < len(available) else "None"
        values.append(name if name in optional else by_place)
    signature = sliced.args
    signature.args = [ast.arg(name) for name in ("self", RESULT, *wanted)]
    signature.posonlyargs, signature.kwonlyargs = [], []
    signature.defaults, signature.kw_defaults = [], []
    for node in ast.walk(method):
        if isinstance(node, ast.Return) and node.value:
            node.value = ast.NamedExpr(ast.Name(RESULT, ast.Store()), node.value)
    start = ast.parse(f"{RESULT}, {GIVEN} = None, [{', '.join(values)}]").body
    end = ast.parse(f"self.{sliced.name}({RESULT}, *{GIVEN})").body
    method.body = [*start, ast.Try(method.body, [], [], end)]


class _Slicer(ast.NodeTransformer):
    """Keeps the statements that change the attributes or a variable, and drops all others."""

    def __init__(
        self,
        method: ast.FunctionDef,
        attributes: Collection[str],
        names: dict[str, str],
        as_they_are: Collection[str],
        is_constructor: bool,
    ) -> None:
        self._method = method
        self._attributes = attributes
        self._names = names
        self._as_they_are = as_they_are
        self._is_constructor = is_constructor
        self._parameters = {"self", *syntax.parameters(method)}
        last = method.body[-1]
        is_first = method.name == next(iter(names))
        self._returned = (
            getattr(last.value, "id", "") if is_first and isinstance(last, ast.Return) else ""
        )

    def sliced(self) -> ast.FunctionDef:
        method = self._method
        others = [each for each in method.args.args if each.arg != "self"]
        method.args.args = [ast.arg("self"), ast.arg(RESULT), *others]
        method.name, method.decorator_list = self._names[method.name], []
        method.body = self._block(method.body)
        return method

    def _block(self, block: list[ast.stmt]) -> list[ast.stmt]:
        kept = [tolerant(each) for each in map(self._statement, block) if each]
        return kept or [ast.Pass()]

    def _statement(self, node: ast.stmt) -> ast.stmt | None:
        if isinstance(node, ast.If | ast.For):
            body, orelse = self._block(node.body), self._block(node.orelse)
            node.body, node.orelse = [], []
            self.generic_visit(node)
            node.body, node.orelse = body, orelse
            return node
        if isinstance(node, ast.Try | ast.With):
            return ast.If(ast.Constant(True), self._block(node.body), [])
        if isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign) and node.value:
            if getattr(syntax.target_of(node), "id", None) == self._returned:
                node.value = _expression(RESULT)
            return self.generic_visit(node)  # type: ignore[return-value]
        is_call = isinstance(node, ast.Expr) and self._is_kept(node.value)
        if is_call or isinstance(node, ast.Return | ast.Break | ast.Continue):
            return self.generic_visit(node)  # type: ignore[return-value]
        return None

    def _is_kept(self, call: ast.expr) -> bool:
        if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute)):
            return False
        if syntax.own_attribute(call.func) in (*self._names, *self._as_they_are):
            return syntax.own_attribute(call.func) != next(iter(self._names))
        return call.func.attr in MUTATING and self._may_change(call.func.value)

    def _may_change(self, node: ast.expr) -> bool:
        while isinstance(node, ast.Attribute | ast.Subscript) and not syntax.own_attribute(node):
            node = node.value
        if isinstance(node, ast.Name):
            return node.id not in self._parameters
        return syntax.own_attribute(node) in self._attributes

    def visit_Attribute(self, node: ast.Attribute | ast.Subscript) -> ast.AST:
        if syntax.is_stored(node) and not self._may_change(node):
            return ast.Name("_" + SUFFIX, ast.Store())
        return self.generic_visit(node)

    visit_Subscript = visit_Attribute

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """What the method that did the work has called is not called again."""
        is_kept = self._is_kept(node)
        if not is_kept:
            is_on_self = {"self", "super"} & {getattr(n, "id", "") for n in ast.walk(node.func)}
            if syntax.called(node) == "input" or (is_on_self and not self._is_constructor):
                return _expression(RESULT)
        self.generic_visit(node)
        if is_kept and (helper := self._names.get(syntax.own_attribute(node.func) or "")):
            node.func, node.args = _expression(f"self.{helper}"), [_expression(RESULT), *node.args]
        return node


def _expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body
