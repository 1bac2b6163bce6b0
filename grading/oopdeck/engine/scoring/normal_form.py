"""Reads a file into a tree from which form is gone: dead code, docstrings and spellings of self."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import cast

from ...analysis import syntax
from ...submission.compiling import parse_quietly

ENDS_A_BLOCK = ast.Return, ast.Raise, ast.Continue, ast.Break


def normal_form(text: str) -> ast.Module:
    """A new tree, which the caller may change. It is empty if Python cannot read the text."""
    tree = parse_quietly(text) or ast.Module([], [])
    _prune(tree)
    may_mangle = any(not name.endswith("__") for name in re.findall(r"\b__\w+", text))
    for cls in tree.body:
        if isinstance(cls, ast.ClassDef):
            if may_mangle:
                _mangle(cls)
            for method in syntax.methods(cls):
                _name_self(method)
    return tree


@lru_cache(maxsize=32)
def shared_normal_form(text: str) -> ast.Module:
    """A tree that is never changed."""
    try:
        return normal_form(text)
    except RecursionError:
        return normal_form("")


def bound_name(node: ast.stmt) -> str:
    """The name that a definition or a plain assignment gives a value to, or else ""."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return node.name
    if isinstance(node, ast.AnnAssign):
        return getattr(node.target, "id", "")
    return getattr(syntax.target_of(node), "id", "")


def new_class(name: str) -> ast.ClassDef:
    return cast(ast.ClassDef, ast.parse(f"class {name}: pass").body[0])


def in_order(node: ast.AST) -> Iterator[ast.AST]:
    """Like `ast.walk`, but in the order of the text."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(list(ast.iter_child_nodes(node)))


def names_in(node: ast.AST) -> list[str]:
    return [part.id for part in in_order(node) if isinstance(part, ast.Name)]


def _prune(node: ast.AST) -> None:
    for field in ("body", "orelse", "finalbody"):
        block = getattr(node, field, None)
        if isinstance(block, list) and block:
            setattr(node, field, _live(block) or [ast.Pass()])
    for part in [*getattr(node, "handlers", ()), *getattr(node, "cases", ())]:
        _prune(part)


def _live(block: list[ast.stmt]) -> list[ast.stmt]:
    kept: list[ast.stmt] = []
    for statement in block:
        _prune(statement)
        if isinstance(statement, ast.If | ast.While) and _is_false(statement.test):
            kept += [each for each in statement.orelse if not syntax.is_idle(each)]
        elif not syntax.is_idle(statement):
            kept.append(statement)
        if isinstance(statement, ENDS_A_BLOCK):
            break
    return kept


def _is_false(test: ast.expr) -> bool:
    return isinstance(test, ast.Constant) and not test.value


def _mangle(cls: ast.ClassDef) -> None:
    """Spell `self.__x` as Python stores it, so that it means the same in any class."""
    for node in ast.walk(cls):
        for field in ("attr", "id", "name", "arg"):
            name = getattr(node, field, None)
            if isinstance(name, str) and name.startswith("__") and not name.endswith("__"):
                setattr(node, field, f"_{cls.name.lstrip('_')}{name}")


def _name_self(method: ast.FunctionDef) -> None:
    parameters = method.args.args
    if not parameters or parameters[0].arg == "self" or "self" in names_in(method):
        return
    if not syntax.decorators(method) & {"staticmethod", "classmethod"}:
        rename(method, {parameters[0].arg: "self"})


def rename(tree: ast.AST, names: dict[str, str]) -> None:
    """Variables and parameters."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = names.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = names.get(node.arg, node.arg)
