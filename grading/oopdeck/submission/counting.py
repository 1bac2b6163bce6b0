"""Compiles the student's code with a counter in each loop that might not end.

    while test:        →    __step3__ = __steps__("while", False)
                            while __advance__(__step3__) and test:
    for x in things:   →    for x in __paced__(things, __steps__("for", False)):

Every line keeps its number. The engine's guard supplies the four built-in names.
"""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from copy import copy
from types import CodeType
from typing import Any, TypeVar

from ..analysis import syntax
from .compiling import compile_source
from .model import Problem, Source

Node = TypeVar("Node", bound=ast.AST)
Bar = tuple[int, str, bool]  # a line that is not to be run, why, and whether it hung an import
LOOP = re.compile(r"^[ \t\f]*(for|while)\b", re.MULTILINE)  # a loop always begins its line
UNREADABLE = SyntaxError, ValueError, RecursionError, MemoryError, OverflowError


def compiled_or_explained(source: Source, bars: Sequence[Bar] = ()) -> CodeType | Problem:
    try:
        return compile_counted(source.text, source.filename, bars)
    except UNREADABLE:
        return compile_source(source.text, source.path, source.filename)


def compile_counted(text: str, filename: str, bars: Sequence[Bar] = ()) -> CodeType:
    """Raises one of UNREADABLE."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            if (bars or LOOP.search(text)) and (block := syntax.parse(text).body):
                body = list(_counted(block, bars, is_outermost=True))
                return compile(
                    ast.Module(body, []), filename, "exec", dont_inherit=True, optimize=0
                )
        except RecursionError:
            pass  # too deep for a tree, so it is left to the watchdog
        return compile(text, filename, "exec", dont_inherit=True, optimize=0)


def _counted(block: list[Any], bars: Sequence[Bar], is_outermost: bool = False) -> Iterator[Any]:
    for node in block:
        inner = [name for name in syntax.BLOCKS if name in node._fields]
        for line, reason, is_at_import in bars:
            if _holds(node, line) and (is_outermost if is_at_import else _is_its_own(node, line)):
                yield _at(node, ast.Expr(_call(node, "__stalled__", ast.Constant(reason))))
        if inner:
            node = copy(node)
            for name in inner:
                setattr(node, name, list(_counted(getattr(node, name), bars)))
        if isinstance(node, ast.While):
            name = f"__step{node.lineno}__"
            steps = _call(node.test, "__steps__", ast.Constant("while"), _may_double(node))
            yield _at(node, ast.Assign([_at(node, ast.Name(name, ast.Store()))], steps))
            advance = _call(node.test, "__advance__", ast.Name(name, ast.Load()))
            node.test = _at(node.test, ast.BoolOp(ast.And(), [advance, node.test]))
        elif isinstance(node, ast.For) and not isinstance(node.iter, ast.List | ast.Tuple):
            is_a_range = getattr(getattr(node.iter, "func", None), "id", "") == "range"
            kind = ast.Constant("range" if is_a_range else "for")
            steps = _call(node.iter, "__steps__", kind, _may_double(node))
            node.iter = _call(node.iter, "__paced__", node.iter, steps)
        yield node


def _may_double(loop: ast.While | ast.For) -> ast.Constant:
    """Whether it has a line such as `s = s + s`, which can fill the memory in thirty passes."""
    for line in loop.body:
        match line:
            case ast.AugAssign(
                ast.Name(name), ast.Add(), ast.BinOp() | ast.Name() as value
            ) | ast.Assign([ast.Name(name)], ast.BinOp(op=ast.Add()) as value):
                uses = sum(getattr(part, "id", "") == name for part in ast.walk(value))
                if uses >= (1 if isinstance(line, ast.AugAssign) else 2):
                    return ast.Constant(True)
    return ast.Constant(False)


def _holds(node: ast.AST, line: int) -> bool:
    return isinstance(node, ast.stmt) and node.lineno <= line <= (node.end_lineno or 0)


def _is_its_own(statement: ast.stmt, line: int) -> bool:
    """Whether the line is in none of the statements inside this one."""
    return not any(_holds(part, line) for part in ast.walk(statement) if part is not statement)


def _call(place: ast.AST, name: str, *arguments: ast.expr) -> ast.expr:
    placed = [each if hasattr(each, "lineno") else _at(place, each) for each in arguments]
    return _at(place, ast.Call(_at(place, ast.Name(name, ast.Load())), placed, []))


def _at(place: ast.AST, node: Node) -> Node:
    return ast.copy_location(node, place)
