"""One file's syntax, parsed and walked once, for every layer to ask about."""

import ast
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import Any, TypeVar

from ..submission import syntax
from ..submission.model import Source
from .finding import Line

N = TypeVar("N", bound=ast.AST)
BLOCKS = "body", "orelse", "finalbody"
JUMPS = ast.Return, ast.Raise, ast.Break, ast.Continue
_NOT_CHILDREN = {"ctx", "op", "ops", "annotation", "returns"}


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


def is_stored(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store)


def is_idle(statement: ast.AST) -> bool:
    """Whether it is a docstring, `...` or `pass`."""
    value = statement.value if isinstance(statement, ast.Expr) else None
    return isinstance(statement, ast.Pass) or isinstance(value, ast.Constant)


def last_name(node: ast.AST | None) -> str:
    """Gives "c" for `c`, `a.b.c` and `a.c(x)`, and "" for anything else."""
    node = node.func if isinstance(node, ast.Call) else node
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")


def called(node: ast.AST | None) -> str:
    """The name of the function or method, if `node` is a call or a statement that is only one."""
    node = node.value if isinstance(node, ast.Expr) else node
    return last_name(node) if isinstance(node, ast.Call) else ""


def target_of(statement: ast.AST | None) -> ast.expr | None:
    """What an assignment assigns to."""
    if isinstance(statement, ast.Assign):
        return statement.targets[0]
    is_assignment = isinstance(statement, ast.AnnAssign | ast.AugAssign) and statement.value
    return getattr(statement, "target", None) if is_assignment else None


def defined_by(tree: Tree, statement: ast.AST) -> list[str]:
    """The names that a `def`, a `class` or an assignment gives a value to."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    target = target_of(statement)
    return [name.id for name in tree.names(target, stored=True)] if target else []


def parameters(function: ast.FunctionDef | ast.Lambda) -> list[str]:
    signature = function.args
    return [each.arg for each in (*signature.posonlyargs, *signature.args, *signature.kwonlyargs)]


def decorators(function: ast.FunctionDef | ast.ClassDef) -> set[str]:
    return set(map(last_name, function.decorator_list))


def is_through_super(node: ast.AST | None) -> bool:
    """Whether it is a call like `super().method(...)`."""
    function = node.func if isinstance(node, ast.Call) else None
    return isinstance(function, ast.Attribute) and called(function.value) == "super"


def quoted(node: ast.AST) -> str:
    """The student's own code, short enough for a sentence."""
    text = ast.unparse(node).partition("\n")[0]
    return f"`{text if len(text) <= 70 else text[:67].rpartition(' ')[0] + ' ...'}`"
