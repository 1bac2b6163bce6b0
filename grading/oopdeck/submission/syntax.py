"""Finds classes and functions in the student's source."""

import ast
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from .compiling import parse_quietly
from .model import Source


class Function(NamedTuple):
    source: Source
    owner: ast.ClassDef | None
    node: ast.FunctionDef

    @property
    def name(self) -> str:
        return f"{self.owner.name}.{self.node.name}" if self.owner else self.node.name

    def where(self, node: ast.AST | None = None) -> str:
        return f"{self.source.path}:{getattr(node, 'lineno', self.node.lineno)}"

    def holds(self, line: int) -> bool:
        first = min([self.node.lineno, *(part.lineno for part in self.node.decorator_list)])
        return first <= line <= (self.node.end_lineno or first)


@lru_cache(maxsize=64)
def parse(text: str) -> ast.Module:
    return parse_quietly(text) or ast.Module([], [])


def classes(source: Source) -> list[ast.ClassDef]:
    return [node for node in parse(source.text).body if isinstance(node, ast.ClassDef)]


def methods(cls: ast.ClassDef | ast.Module) -> list[ast.FunctionDef]:
    return [node for node in cls.body if isinstance(node, ast.FunctionDef)]


def functions(source: Source) -> Iterator[Function]:
    yield from (Function(source, None, node) for node in methods(parse(source.text)))
    for cls in classes(source):
        yield from (Function(source, cls, node) for node in methods(cls))


def function_at(source: Source, line: int) -> Function | None:
    return next((function for function in functions(source) if function.holds(line)), None)


def locate(name: str, sources: Iterable[Source]) -> str | None:
    """Where a name is defined or assigned; or else where the method's class is."""
    class_name = name.partition(".")[0]
    for source in sources:
        if class_name not in source.text:
            continue
        named = [function for function in functions(source) if function.name == name]
        if named:
            return named[0].where()
        for cls in classes(source):
            if cls.name == class_name:
                return f"{source.path}:{cls.lineno}"
        for node in parse(source.text).body:
            if isinstance(node, ast.Assign) and name in map(ast.unparse, node.targets):
                return f"{source.path}:{node.lineno}"
    return None


def loop_around(source: Source, line: int) -> int:
    """The header of the loop that `line` is in: the outermost `while`, or else `for`."""
    loops = [
        node
        for node in ast.walk(parse(source.text))
        if isinstance(node, ast.While | ast.For) and node.lineno <= line <= (node.end_lineno or 0)
    ]
    loops.sort(key=lambda loop: (isinstance(loop, ast.For), loop.lineno))
    return loops[0].lineno if loops else line


def first_loop_in_with(source: Source, line: int) -> int:
    """The header of the first loop in the `with` block that begins at `line`; or else `line`."""
    blocks = (n for n in ast.walk(parse(source.text)) if isinstance(n, ast.With))
    inside = (node for block in blocks if block.lineno == line for node in ast.walk(block))
    return min((n.lineno for n in inside if isinstance(n, ast.While | ast.For)), default=line)


def is_bare(cls: ast.ClassDef) -> bool:
    """Whether a class is still only a header, with at most a docstring, `pass` or `...`."""
    return all(
        isinstance(node, ast.Pass)
        or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
        for node in cls.body
    )


def is_property(node: ast.FunctionDef) -> bool:
    return any(
        "property" in ast.unparse(d) or "setter" in ast.unparse(d) for d in node.decorator_list
    )


def returns_a_value(node: ast.FunctionDef) -> bool:
    return any(isinstance(part, ast.Return) and part.value for part in ast.walk(node))


def own_attribute(node: ast.AST) -> str | None:
    """`x`, if `node` is `self.x`."""
    if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) == "self":
        return node.attr
    return None
