"""What a function changes, as far as its syntax shows."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from . import syntax
from .syntax import called, is_idle
from .tree import Tree, tree_of

if TYPE_CHECKING:
    from ..submission import Source

# The methods that change a list, a set, a dictionary or a deque in place.
SHRINKING = {"pop", "popleft", "remove", "discard", "clear"}
MUTATING = SHRINKING | {
    "append",
    "appendleft",
    "extend",
    "insert",
    "add",
    "update",
    "sort",
    "reverse",
}
RETURNING_NONE = MUTATING - {"pop", "popleft"} | {"shuffle"}


def changes(tree: Tree, function: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """The attributes of self that it assigns to or changes in place, each with where."""
    for node in tree.within(function):
        if name := attribute_changed_by(node):
            yield name, node


def attribute_changed_by(node: ast.AST) -> str | None:
    """The attribute of self that this very node assigns to, or changes in place."""
    if isinstance(node, ast.Call) and called(node) in MUTATING:
        node = getattr(node.func, "value", node)
    elif not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
        return None
    while isinstance(node, ast.Subscript):
        node = node.value
    return syntax.own_attribute(node)


def changes_to(tree: Tree, scope: ast.AST, variable: str) -> list[ast.stmt]:
    """The statements that assign to a variable, or change its value in place."""
    found = []
    for name in tree.find(ast.Name, scope):
        node: ast.AST = name
        while isinstance(outer := tree.parent[node], ast.Subscript) and outer.value is node:
            node = outer
        is_set = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
        is_changed = getattr(outer, "attr", "") in MUTATING or called(outer) == "shuffle"
        statement = tree.around(name, ast.stmt)
        if name.id == variable and (is_set or is_changed) and statement:
            found.append(statement)
    return list(dict.fromkeys(found))


class Effects:
    """Functions of one name count as one."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self._functions: dict[str, list[tuple[Tree, ast.FunctionDef]]] = {}
        for tree in map(tree_of, sources):
            for function in tree.find(ast.FunctionDef):
                self._functions.setdefault(function.name, []).append((tree, function))

    def _reached(self, name: str) -> list[tuple[Tree, ast.FunctionDef]]:
        names, found = [name], []
        for each in names:
            for tree, function in self._functions.get(each, ()):
                found.append((tree, function))
                calls = dict.fromkeys(map(called, tree.find(ast.Call, function)))
                names += [call for call in calls if call not in names and call != "__init__"]
        return found

    def changes_an_object(self, name: str) -> bool:
        return any(any(changes(tree, function)) for tree, function in self._reached(name))

    def does_something(self, name: str) -> bool:
        """Whether a second call is more than the first one's answer again."""
        # An interface's method has no body, and may do anything.
        is_open = any(all(map(is_idle, function.body)) for _, function in self._reached(name))
        return is_open or self.changes_an_object(name)

    def assigns(self, name: str, attribute: str) -> bool:
        """In its own lines."""
        own = self._functions.get(name, ())
        return any(changed == attribute for each in own for changed, _ in changes(*each))

    def shrinks(self, name: str, attribute: str) -> bool:
        return any(
            changed == attribute and (called(node) in SHRINKING or type(node) is ast.Subscript)
            for tree, function in self._reached(name)
            for changed, node in changes(tree, function)
        )
