"""The skeleton of a solution that was not written to be given out: it has only what is named."""

import ast
import copy
import json
from collections.abc import Collection, Iterator, Mapping

from .rubric import Task

# Any other decorator, such as `cache`, may be part of the answer.
INTERFACE = {"property", "setter", "deleter", "classmethod", "staticmethod", "dataclass"}


def outline_skeleton(tree: ast.Module, tasks: Mapping[str, Task], supplied: Collection[str]) -> str:
    """A stub for each name in `tasks`, each `supplied` name as it is, and what those mention."""
    kept = {id(node): new for node in tree.body if (new := _kept(node, "", tasks, supplied))}
    count = 0
    while count != len(kept):
        count = len(kept)
        parts = (part for node in kept.values() for part in ast.walk(node))
        used = {part.id for part in parts if isinstance(part, ast.Name)}
        for node in tree.body:
            if id(node) not in kept and used.intersection(names_of(node)):
                kept[id(node)] = _header(node)
    nodes = [kept[id(node)] for node in tree.body if id(node) in kept]
    text = ast.unparse(ast.Module(_docstring(tree), []))
    for before, node in zip([tree, *nodes], nodes, strict=False):
        text += _gap(before, node) + ast.unparse(node).replace(":\n\n    def", ":\n    def", 1)
    return text.lstrip("\n") + "\n"


def names_of(node: ast.stmt) -> list[str]:
    """Those that a statement defines."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return [node.name]
    if isinstance(node, ast.Import | ast.ImportFrom):
        return [(alias.asname or alias.name).partition(".")[0] for alias in node.names]
    targets: list[ast.expr] = []
    if isinstance(node, ast.Assign):
        targets = node.targets
    elif isinstance(node, ast.AnnAssign):
        targets = [node.target]
    parts = (part for target in targets for part in ast.walk(target))
    return [part.id for part in parts if isinstance(part, ast.Name) and type(part.ctx) is ast.Store]


def definitions(body: list[ast.stmt], prefix: str = "") -> Iterator[tuple[str, ast.stmt]]:
    """Each name that the statements define, with those in a class as `Class.name`."""
    for node in body:
        if not isinstance(node, ast.Import | ast.ImportFrom):
            for name in names_of(node):
                yield prefix + name, node
        if isinstance(node, ast.ClassDef):
            yield from definitions(node.body, f"{prefix}{node.name}.")


def _kept(
    node: ast.stmt, prefix: str, tasks: Mapping[str, Task], supplied: Collection[str]
) -> ast.stmt | None:
    names = [prefix + name for name in names_of(node)]
    if isinstance(node, ast.ImportFrom) and node.module == "__future__":
        return node
    if any(name in supplied for name in names):
        return node
    if isinstance(node, ast.Import | ast.ImportFrom):
        return None
    task = next((tasks[name] for name in names if name in tasks), None)
    if isinstance(node, ast.ClassDef):
        members = [new for old in node.body if (new := _kept(old, f"{names[0]}.", tasks, supplied))]
        if task and not members:
            members = [_line(f"pass  # {task.marker}")]
        return _header(node, members) if members else None
    if task is None:
        return None
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        marker = json.dumps(task.marker, ensure_ascii=False)
        return _header(node, [_line(f"raise NotImplementedError({marker})")])
    return _line(f"{' = '.join(names_of(node))} = None  # {task.marker}")


def _header(node: ast.stmt, body: list[ast.stmt] | None = None) -> ast.stmt:
    """A function or class with its docstring and `body`. Any other statement stays as it is."""
    if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return node
    new = copy.copy(node)
    new.body = [*_docstring(node), *(body or [])] or [ast.Pass()]
    new.decorator_list = [each for each in node.decorator_list if _last_name(each) in INTERFACE]
    return new


def _last_name(decorator: ast.expr) -> str:
    return ast.unparse(decorator).partition("(")[0].rpartition(".")[2]


def _docstring(
    node: ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef,
) -> list[ast.stmt]:
    return [] if ast.get_docstring(node) is None else [node.body[0]]


def _line(text: str) -> ast.stmt:
    """A statement that is written out as this very text."""
    return ast.Expr(ast.Name(text))


def _gap(before: ast.AST, node: ast.stmt) -> str:
    if any(isinstance(each, ast.FunctionDef | ast.ClassDef) for each in (before, node)):
        return "\n\n\n"
    imports = ast.Import | ast.ImportFrom
    is_new_part = isinstance(before, imports) != isinstance(node, imports)
    return "\n\n" if is_new_part or isinstance(before, ast.Module) else "\n"
