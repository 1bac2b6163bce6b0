"""Retells a check, up to the line where it stopped, as a session at the Python prompt.

The check's own source is the script, so a check that passes costs nothing to record.
"""

import ast
import linecache
from collections.abc import Iterator, Mapping
from typing import Any

from ..checks.showing import Text


def transcript(
    filename: str,
    function: str,
    line: int,
    variables: Mapping[str, Any] | None = None,
    helpers: Mapping[str, Any] | None = None,
) -> list[str]:
    lines = linecache.getlines(filename)
    starts = [n for n, text in enumerate(lines[:line]) if text.startswith(f"def {function}(")]
    if not starts:
        return []
    first = starts[-1]
    ends = (n for n in range(line, len(lines)) if lines[n][:1] not in " \n)")
    try:
        test = ast.parse("".join(lines[first : next(ends, len(lines))])).body[0]
    except SyntaxError:
        return []
    assert isinstance(test, ast.FunctionDef)
    teller = _Teller(variables or {}, helpers or {})
    teller.fill_in(argument.arg for argument in test.args.args)
    body = test.body[1:] if ast.get_docstring(test) else test.body
    return [
        f"{'...' if number else '>>>'} {text}"
        for statement in teller.tell(body, line - first)
        for number, text in enumerate(statement.split("\n"))
    ]


class _Teller(ast.NodeTransformer):
    def __init__(self, variables: Mapping[str, Any], helpers: Mapping[str, Any]) -> None:
        self._variables = variables
        self._helpers = helpers
        self._filled: dict[str, ast.expr] = {}

    def fill_in(self, names: Iterator[str]) -> None:
        """Show these variables as the values that they had when the check stopped."""
        for name in names:
            value = self._variables.get(name, self)
            if _is_plain(value):
                self._filled[name] = ast.parse(repr(value), mode="eval").body
            elif isinstance(value, type | Text):
                self._filled[name] = ast.Name(getattr(value, "__name__", str(value)))

    def tell(self, body: list[ast.stmt], line: int) -> Iterator[str]:
        for node in body:
            if node.lineno > line:
                return
            stopped_here = line <= (node.end_lineno or 0)
            if isinstance(node, ast.For) and stopped_here and line >= node.body[0].lineno:
                self.fill_in(
                    part.id for part in ast.walk(node.target) if isinstance(part, ast.Name)
                )
                yield from self.tell(node.body, line)
            elif isinstance(node, ast.If) and stopped_here and line >= node.body[0].lineno:
                in_else = node.orelse and line >= node.orelse[0].lineno
                yield from self.tell(node.orelse if in_else else node.body, line)
            elif isinstance(node, ast.With):
                yield from self.tell(node.body, node.end_lineno or line)
            elif statement := self._statement(node, stopped_here):
                yield statement

    def _statement(self, node: ast.stmt, stopped_here: bool) -> str | None:
        call = node.value if isinstance(node, ast.Expr) else None
        name = ast.unparse(call.func) if isinstance(call, ast.Call) else ""
        if not (isinstance(call, ast.Call) and name.startswith("expect") and call.args):
            return ast.unparse(self.visit(node))
        if not stopped_here and not any(isinstance(p, ast.Call) for p in ast.walk(call.args[0])):
            return None  # it only looked, and saw the right thing
        arguments = [self.visit(argument) for argument in call.args]
        if name == "expect_read_only":
            owner, attribute, value = map(ast.unparse, arguments)
            return f"{owner}.{attribute.strip(chr(39))} = {value}"
        return ast.unparse(arguments[0])

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self._filled.get(node.id, node) if isinstance(node.ctx, ast.Load) else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if getattr(node.value, "id", None) in ("student", "earlier"):
            return ast.Name(node.attr)
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if ast.unparse(node.func) == "getattr" and ast.unparse(node.args[0]) == "student":
            return ast.Name(ast.unparse(node.args[1]).strip("'"))
        render = getattr(self._helpers.get(ast.unparse(node.func)), "shown_as", None)
        if render and all(isinstance(argument, ast.Constant) for argument in node.args):
            return ast.Name(render(*map(ast.literal_eval, node.args)))
        return node


def _is_plain(value: object) -> bool:
    if type(value) in (list, tuple):
        return all(map(_is_plain, value))  # type: ignore[call-overload]
    return value is None or type(value) in (str, int, float, bool)
