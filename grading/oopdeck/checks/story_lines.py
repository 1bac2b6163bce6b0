"""Writes a story's `lambda` as the line that a student would type at the prompt."""

import ast
import linecache
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from .student import StudentCode

Action = Callable[[], Any]


def variables_of(action: Action) -> dict[str, Any]:
    """The values that the lambda's variables have now."""
    values = [cell.cell_contents for cell in action.__closure__ or ()]
    return dict(zip(action.__code__.co_freevars, values, strict=True))


def line_for(action: Action, variables: Mapping[str, Any]) -> str:
    """Such as `game = Snap(console, cards('7♥'))`.

    That is for `self.game = self.do(lambda: student.Snap(self.console, cards(written)))`.
    """
    code = action.__code__
    target, source = _source_of(code.co_filename, code.co_firstlineno)
    expression = _AtThePrompt(variables, action.__globals__).visit(ast.parse(source, mode="eval"))
    line = ast.unparse(expression)
    if isinstance(expression.body, ast.Tuple):
        line = line[1:-1]
    return f"{target} = {line}" if target else line


@lru_cache(maxsize=256)
def _source_of(filename: str, line: int) -> tuple[str | None, str]:
    """The attribute that the lambda's value is kept in, if any, and the lambda's body."""
    method, first_line = _method_around(linecache.getlines(filename), line)
    target = None
    for node in ast.walk(method):
        match node:
            case ast.Assign([ast.Attribute() as place], ast.Call(_, [action])):
                if first_line + action.lineno == line:
                    target = ast.unparse(place).removeprefix("self.")
            case ast.Lambda() if first_line + node.lineno == line:
                return target, ast.unparse(node.body)
    raise ValueError(f"{filename}:{line}: do() and look() take a lambda")


def _method_around(lines: list[str], line: int) -> tuple[ast.Module, int]:
    """Its tree, and what to add to the tree's line numbers. A whole suite is slow to parse."""
    start = max(number for number in range(line) if lines[number].lstrip().startswith("def "))
    margin = lines[start][: lines[start].index("def ")]
    end = line
    while end < len(lines) and lines[end].startswith((f"{margin} ", f"{margin}\t", "\n")):
        end += 1
    return ast.parse("".join(text.removeprefix(margin) for text in lines[start:end])), start


class _AtThePrompt(ast.NodeTransformer):
    """Drops `self.` and `student.`, and puts each variable's value in its place."""

    def __init__(self, variables: Mapping[str, Any], helpers: Mapping[str, Any]) -> None:
        self._variables = variables
        self._helpers = helpers

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if isinstance(owner := node.value, ast.Name):
            if owner.id == "self" or type(self._helpers.get(owner.id)) is StudentCode:
                return ast.Name(node.attr)
        return self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id in self._variables:
            return ast.parse(repr(self._variables[node.id]), mode="eval").body
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """Writes `f(*[1, 2], **{"c": 3})` as `f(1, 2, c=3)`."""
        self.generic_visit(node)
        arguments: list[ast.expr] = []
        for argument in node.args:
            match argument:
                case ast.Starred(ast.List(items) | ast.Tuple(items)):
                    arguments += items
                case _:
                    arguments.append(argument)
        keywords: list[ast.keyword] = []
        for keyword in node.keywords:
            match keyword:
                case ast.keyword(None, ast.Dict(keys, values)):
                    names = [ast.literal_eval(key) for key in keys if key]
                    keywords += map(ast.keyword, names, values)
                case _:
                    keywords.append(keyword)
        return ast.Call(node.func, arguments, keywords)
