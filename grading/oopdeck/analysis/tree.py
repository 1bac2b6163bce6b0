"""One file's syntax, parsed and walked once, for every layer to ask about."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from . import syntax
from .syntax import is_stored, target_of

if TYPE_CHECKING:
    from ..submission import Source

N = TypeVar("N", bound=ast.AST)
BLOCKS = "body", "orelse", "finalbody"
JUMPS = ast.Return, ast.Raise, ast.Break, ast.Continue
_NOT_CHILDREN = {"ctx", "op", "ops", "annotation", "returns"}


class Line(NamedTuple):
    source: Source
    number: int

    @property
    def where(self) -> str:
        return f"{self.source.path}:{self.number}"

    @property
    def text(self) -> str:
        return "".join(self.source.text.split("\n")[self.number - 1 : self.number]).strip()[:200]

    def __str__(self) -> str:
        return f"{self.where}   {self.text}"

    def seen_from(self, other: Line | None) -> str:
        """Gives "line 7", with the file's name if `other` is in another file."""
        if other and other.source.filename == self.source.filename:
            return f"line {self.number}"
        return f"line {self.number} of {self.source.path.rpartition('/')[2]}"


class Tree:
    """Annotations are left out: they do nothing when the code runs."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.root = syntax.parse(source.text)
        self.parent: dict[ast.AST, ast.AST] = {}
        self.nodes: list[ast.AST] = []  # each before its children
        self._start: dict[ast.AST, int] = {}
        self._size: dict[ast.AST, int] = {}
        self._lines = source.text.split("\n")
        self._offsets = [0, *accumulate(len(line) + 1 for line in self._lines)]
        waiting: list[ast.AST] = [self.root]
        while waiting:
            node = waiting.pop()
            self._start[node], self._size[node] = len(self.nodes), 1
            self.nodes.append(node)
            for child in reversed(_children(node)):
                self.parent[child] = node
                waiting.append(child)
        for node in self.nodes[:0:-1]:
            self._size[self.parent[node]] += self._size[node]

    def within(self, node: ast.AST) -> list[ast.AST]:
        """The node and all that is inside it."""
        start = self._start[node]
        return self.nodes[start : start + self._size[node]]

    def find(self, kind: type[N], node: ast.AST | None = None) -> list[N]:
        return [part for part in self.within(node or self.root) if isinstance(part, kind)]

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parent:
            node = self.parent[node]
            yield node

    def around(self, node: ast.AST, kind: type[N]) -> N | None:
        return next((outer for outer in self.ancestors(node) if isinstance(outer, kind)), None)

    def statement_of(self, node: ast.AST) -> ast.AST:
        return node if isinstance(node, ast.stmt) else self.around(node, ast.stmt) or node

    def statement_at(self, line: int) -> ast.stmt | None:
        """The innermost one."""
        holders = [s for s in self.find(ast.stmt) if s.lineno <= line <= (s.end_lineno or 0)]
        return holders[-1] if holders else None

    def header(self, statement: ast.AST) -> list[ast.AST]:
        """A statement's nodes, without those of the statements inside it."""
        parts = (c for c in _children(statement) if not isinstance(c, ast.stmt | ast.excepthandler))
        return [statement, *(node for part in parts for node in self.within(part))]

    def block_of(self, statement: ast.AST) -> list[ast.stmt]:
        blocks = (getattr(self.parent.get(statement), name, None) for name in BLOCKS)
        return next((b for b in blocks if isinstance(b, list) and statement in b), [])

    def after(self, statement: ast.stmt) -> ast.stmt | None:
        """The next statement in the same block."""
        return syntax.next_in(self.block_of(statement), statement)

    def loop_around(self, node: ast.AST) -> ast.For | ast.While | None:
        """The innermost one."""
        loops = (outer for outer in self.ancestors(node) if isinstance(outer, ast.For | ast.While))
        return next(loops, None)

    def name_of(self, function: ast.FunctionDef) -> str:
        """Gives "Cat.purr" for a method."""
        owner = self.parent[function]
        return f"{owner.name}.{function.name}" if isinstance(owner, ast.ClassDef) else function.name

    def line(self, node: Any) -> Line:
        return Line(self.source, node.lineno)

    def offset(self, line: int, column: int = 0) -> int:
        """Where a place is in the text. Python counts columns in bytes."""
        if column and not (text := self._lines[line - 1]).isascii():
            column = len(text.encode()[:column].decode(errors="ignore"))
        return min(self._offsets[min(line - 1, len(self._lines))] + column, len(self.source.text))

    def span(self, node: Any) -> tuple[int, int]:
        start = self.offset(node.lineno, node.col_offset)
        return start, self.offset(node.end_lineno, node.end_col_offset)

    def text(self, node: ast.AST) -> str:
        start, end = self.span(node)
        return self.source.text[start:end]

    def indent(self, statement: Any) -> str:
        line = self._lines[statement.lineno - 1]
        return str(line[: len(line) - len(line.lstrip())])

    def names(self, node: ast.AST, stored: bool) -> list[ast.Name]:
        return [name for name in self.find(ast.Name, node) if is_stored(name) == stored]


@lru_cache(maxsize=64)
def tree_of(source: Source) -> Tree:
    return Tree(source)


def _children(node: ast.AST) -> list[ast.AST]:
    children: list[ast.AST] = []
    for name in node._fields:
        if name not in _NOT_CHILDREN:
            value = getattr(node, name, None)
            if isinstance(value, ast.AST):
                children.append(value)
            elif type(value) is list:
                children += [item for item in value if isinstance(item, ast.AST)]
    return children


def defined_by(tree: Tree, statement: ast.AST) -> list[str]:
    """The names that a `def`, a `class` or an assignment gives a value to."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    target = target_of(statement)
    return [name.id for name in tree.names(target, stored=True)] if target else []
