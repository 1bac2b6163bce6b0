"""Recognises code whose result may differ between runs: chance, time, addresses, a set's order."""

import ast
import random
from functools import lru_cache
from types import FrameType

from ...analysis.syntax import is_stored, last_name, target_of
from ...analysis.tree import Tree, tree_of
from ...engine.sandbox import time_functions
from ...submission import Source

MODULES = {"time", "posix", "nt", "_io", "io"}
FUNCTIONS = {"id", "hash", "now", "today", "utcnow", "random", "getrandbits"}
SETS = {"set", "frozenset"}
IGNORING_ORDER = {"len", "sorted", "add", "discard", "remove", "isinstance"}


def is_unsteady_call(function: object) -> bool:
    """Of a function that is built into Python."""
    owner = getattr(function, "__self__", None)
    if isinstance(owner, random.Random):
        return getattr(function, "__name__", "") != "seed"
    name, module = getattr(function, "__name__", ""), getattr(function, "__module__", None)
    return name in FUNCTIONS or module in MODULES


def reads_the_clock(frame: FrameType) -> bool:
    """Of a call that has just begun. The sandbox's clock is not built into Python."""
    return frame.f_globals is vars(time_functions) and frame.f_code.co_name != "sleep"


@lru_cache(maxsize=4)
def unsteady_lines(sources: tuple[Source, ...]) -> set[tuple[str, int]]:
    """The lines that may go through a set in its order, or use what was made by doing so.

    The order of a set of strings is fixed in one process, so a second run would not show it.
    """
    trees = [tree_of(source) for source in sources]
    makers = [(tree, node) for tree in trees for node in tree.nodes if _makes_a_set(node)]
    sets = {name for tree, node in makers for name in _assigned(tree, node)}
    uses = makers + _uses_of(sets, trees)
    ordered = [(tree, node) for tree, node in uses if not _ignores_order(tree, node)]
    ordered += [use for use in _uses_of({"id", "hash"}, trees) if isinstance(use[1], ast.Name)]
    constants = {
        name
        for tree, node in ordered
        if not tree.around(node, ast.FunctionDef)
        for name in _assigned(tree, node)
    }
    found = ordered + _uses_of(constants, trees)
    return {(tree.source.module, getattr(node, "lineno", 0)) for tree, node in found}


def _makes_a_set(node: ast.AST) -> bool:
    is_call = isinstance(node, ast.Call) and last_name(node) in SETS
    return is_call or isinstance(node, ast.Set | ast.SetComp)


def _assigned(tree: Tree, node: ast.AST) -> list[str]:
    target = target_of(tree.statement_of(node))
    return [last_name(target)] if target and last_name(target) else []


def _uses_of(names: set[str], trees: list[Tree]) -> list[tuple[Tree, ast.AST]]:
    return [
        (tree, node)
        for tree in trees
        for node in tree.nodes
        if isinstance(node, ast.Name | ast.Attribute)
        and last_name(node) in names
        and not is_stored(node)
    ]


def _ignores_order(tree: Tree, node: ast.AST) -> bool:
    parent = tree.parent[node]
    if isinstance(parent, ast.Call) and parent.keywords:
        return False  # a key leaves ties in the set's order
    if isinstance(parent, ast.Call | ast.Attribute):
        return last_name(parent) in IGNORING_ORDER
    return isinstance(parent, ast.Compare | ast.Assign | ast.AnnAssign)
