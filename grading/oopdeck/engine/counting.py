"""Compiles the student's code with a counter in each loop that might not end.

    while test:        →    __step3__ = __steps__(True)
                            while __advance__(__step3__) and test:
    for x in things:   →    for x in __paced__(things, __steps__(False)):

Every line keeps its number. The guard supplies the four built-in names.
"""

import ast
import re
import warnings
from collections.abc import Sequence
from types import CodeType
from typing import TypeVar

from .history import Reason

Node = TypeVar("Node", bound=ast.AST)
Bar = tuple[int, Reason, bool]  # a line that is not to be run, why, and whether it hung an import
MAY_HOLD_A_LOOP = re.compile(r"(?m)^\s*(while|for)\b|\bfor\b[\w\s,()*\[\]]+\bin\b")


def compile_counted(text: str, filename: str, bars: Sequence[Bar] = ()) -> CodeType:
    """Raises SyntaxError."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        if bars or MAY_HOLD_A_LOOP.search(text):
            try:
                tree = ast.parse(text)
                for bar in bars:
                    _bar(tree, *bar)
                _count(tree)
                return compile(tree, filename, "exec", dont_inherit=True, optimize=0)
            except RecursionError:
                pass  # too deep for a tree, so it is left to the watchdog
        return compile(text, filename, "exec", dont_inherit=True, optimize=0)


def _count(tree: ast.Module) -> None:
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.For | ast.comprehension) and not _is_sure_to_end(node):
            steps = _call(node.iter, "__steps__", ast.Constant(False))
            node.iter = _call(node.iter, "__paced__", node.iter, steps)
        for block in _blocks(node):
            for loop in [statement for statement in block if isinstance(statement, ast.While)]:
                name = f"__step{loop.lineno}__"
                steps = _call(loop.test, "__steps__", ast.Constant(True))
                start = _at(loop, ast.Assign([_at(loop, ast.Name(name, ast.Store()))], steps))
                block.insert(block.index(loop), start)
                advance = _call(loop.test, "__advance__", ast.Name(name, ast.Load()))
                loop.test = _at(loop.test, ast.BoolOp(ast.And(), [advance, loop.test]))


def _is_sure_to_end(loop: ast.For | ast.comprehension) -> bool:
    if isinstance(loop.iter, ast.Call) and getattr(loop.iter.func, "id", "") == "range":
        return True
    is_async = getattr(loop, "is_async", False)
    return is_async or isinstance(loop.iter, ast.List | ast.Tuple | ast.Constant)


def _bar(tree: ast.Module, line: int, reason: Reason, is_at_import: bool) -> None:
    """Stop before the statement that holds `line`: the outermost, or else the innermost."""
    holders = [
        (block, statement)
        for node in ast.walk(tree)
        for block in _blocks(node)
        for statement in block
        if statement.lineno <= line <= (statement.end_lineno or 0)
    ]
    if holders:
        block, statement = holders[0 if is_at_import else -1]
        stop = ast.Expr(_call(statement, "__stalled__", ast.Constant(reason)))
        block.insert(block.index(statement), _at(statement, stop))


def _blocks(node: ast.AST) -> list[list[ast.stmt]]:
    if isinstance(node, ast.expr | ast.expr_context):
        return []
    return [getattr(node, name) for name in ("body", "orelse", "finalbody") if name in node._fields]


def _call(place: ast.AST, name: str, *arguments: ast.expr) -> ast.expr:
    placed = [each if hasattr(each, "lineno") else _at(place, each) for each in arguments]
    return _at(place, ast.Call(_at(place, ast.Name(name, ast.Load())), placed, []))


def _at(place: ast.AST, node: Node) -> Node:
    return ast.copy_location(node, place)
