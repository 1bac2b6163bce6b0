"""Statements and functions by line number, for following code as it runs."""

import ast
from collections.abc import Iterator


class LineIndex:
    """The statements and functions of a file, or of one check, by line."""

    def __init__(self, tree: ast.AST) -> None:
        self.statements: dict[int, ast.stmt] = {}
        self.functions: dict[int, tuple[str, ast.stmt]] = {}  # by first line, with `Class.method`
        self._add(tree, "")

    def _add(self, parent: ast.AST, owner: str) -> None:
        for node in _statements_in(parent):
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
            self.statements.update(dict.fromkeys(range(first, last_line(node) + 1), node))
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                self.functions[first] = owner + node.name, node
                self._add(node, "")
            else:
                self._add(node, f"{node.name}." if isinstance(node, ast.ClassDef) else owner)


def _statements_in(parent: ast.AST) -> Iterator[ast.stmt]:
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.stmt):
            yield node
        elif isinstance(node, ast.ExceptHandler | ast.match_case):
            yield from _statements_in(node)


def last_line(node: ast.stmt) -> int:
    """Of a simple statement, or of the header of a compound one."""
    inner = next(_statements_in(node), None)
    if inner is None:
        return node.end_lineno or node.lineno
    header = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    header += [item.context_expr for item in getattr(node, "items", [])]
    return max([node.lineno, *(part.end_lineno or 0 for part in header)])


def is_plain_getter(function: ast.stmt) -> bool:
    """Whether it is only `return self._name`, under that same name."""
    if not isinstance(function, ast.FunctionDef):
        return False
    body = function.body[1:] if ast.get_docstring(function) else function.body
    value = body[0].value if len(body) == 1 and isinstance(body[0], ast.Return) else None
    return (
        isinstance(value, ast.Attribute)
        and isinstance(value.value, ast.Name)
        and value.attr.lstrip("_") == function.name != value.attr
    )


def is_expectation(node: ast.AST) -> bool:
    called = getattr(getattr(node, "value", node), "func", None)
    return isinstance(node, ast.Assert) or getattr(called, "id", "").startswith("expect")


def tries_cases(node: ast.stmt) -> bool:
    """Whether this is a check's loop over cases, each with expectations of its own."""
    return isinstance(node, ast.For) and any(map(is_expectation, ast.walk(node)))


def assigned_in(body: list[ast.stmt]) -> set[str]:
    names = (part for node in body for part in ast.walk(node) if isinstance(part, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}
