"""The skeleton of a solution that was not written to be given out: it has only what is named."""

import ast
import copy
import json
from collections.abc import Collection, Iterator, Mapping

from .rubric import Task

# Any other decorator, such as `cache`, may be part of the answer.
INTERFACE = {"property", "setter", "deleter", "classmethod", "staticmethod", "dataclass"}
INTERFACE |= {"total_ordering"}


def outline_skeletons(
    trees: Mapping[str, ast.Module], tasks: Mapping[str, Task], supplied: Collection[str]
) -> dict[str, str]:
    """By file name: a stub for each name in `tasks`, each `supplied` name as it is, and what
    those mention, in their own file or in another."""
    bodies = {name: list(_one_name_to_an_import(tree.body)) for name, tree in trees.items()}
    kept = {
        id(node): new
        for body in bodies.values()
        for node in body
        if (new := _kept(node, "", tasks, supplied))
    }
    used: dict[str, set[str]] = {name: set() for name in trees}
    count = 0
    while count != len(kept):
        count = len(kept)
        for name, body in bodies.items():
            for node in (kept[id(node)] for node in body if id(node) in kept):
                for file, word in _mentions(node, name, body):
                    used.get(file, set()).add(word)
        for name, body in bodies.items():
            for node in body:
                if id(node) not in kept and _is_used(node, used[name], bodies):
                    kept[id(node)] = _header(node)
    return {
        name: _text(trees[name], [kept[id(node)] for node in body if id(node) in kept])
        for name, body in bodies.items()
    }


def _one_name_to_an_import(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """So that a name which the skeleton needs does not bring the others of its line."""
    for node in body:
        if isinstance(node, ast.Import):
            yield from (ast.Import([alias]) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (ast.ImportFrom(node.module, [each], node.level) for each in node.names)
        else:
            yield node


def _mentions(node: ast.stmt, file: str, body: list[ast.stmt]) -> Iterator[tuple[str, str]]:
    """Each name that a statement needs, after the file in which it may be defined."""
    imports = [each for each in body if isinstance(each, ast.Import | ast.ImportFrom)]
    modules = {names_of(each)[0]: each.names[0].name for each in imports}
    starred = [_file_of(each) for each in imports if names_of(each) == ["*"]]
    for part in ast.walk(node):
        if isinstance(part, ast.Name):
            yield from ((home, part.id) for home in [file, *starred])
        elif isinstance(part, ast.Attribute) and ast.unparse(part.value) in modules:
            yield f"{modules[ast.unparse(part.value)]}.py", part.attr
        elif isinstance(part, ast.ImportFrom):
            yield _file_of(part), part.names[0].name


def _is_used(node: ast.stmt, used: set[str], bodies: Mapping[str, list[ast.stmt]]) -> bool:
    if names_of(node) != ["*"]:
        return bool(used.intersection(names_of(node)))
    body = bodies.get(_file_of(node))
    return body is None or any(used.intersection(names_of(each)) for each in body)


def _file_of(node: ast.stmt) -> str:
    return f"{getattr(node, 'module', '')}.py"


def _text(tree: ast.Module, statements: list[ast.stmt]) -> str:
    nodes: list[ast.stmt] = []
    for node in statements:
        last = nodes[-1] if nodes else None
        are_imports = isinstance(node, ast.ImportFrom) and isinstance(last, ast.ImportFrom)
        if last and are_imports and _file_of(last) == _file_of(node):
            if "*" not in names_of(last) + names_of(node):
                last.names += node.names  # type: ignore[attr-defined]
                continue
        nodes.append(node)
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
        return _header(node, members) if members or f"{names[0]}.__doc__" in supplied else None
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
