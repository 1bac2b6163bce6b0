"""Parses a file, finds its classes and functions, and answers questions about one node."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ..submission import Source

BLOCKS = "body", "orelse", "finalbody", "handlers", "cases"  # the fields that hold statements
PROPERTY_DECORATORS = {"property", "cached_property", "setter", "getter", "deleter"}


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
    """Shared by all who ask, so it is never changed. Empty if Python cannot read the text."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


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
    return all(map(is_idle, cls.body))


def is_property(node: ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
    return bool(decorators(node) & PROPERTY_DECORATORS)


def returns_a_value(node: ast.FunctionDef) -> bool:
    return any(isinstance(part, ast.Return) and part.value for part in ast.walk(node))


def own_attribute(node: ast.AST) -> str | None:
    """`x`, if `node` is `self.x`."""
    if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) == "self":
        return node.attr
    return None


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


def parameters(function: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> list[str]:
    signature = function.args
    return [each.arg for each in (*signature.posonlyargs, *signature.args, *signature.kwonlyargs)]


def decorators(function: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> set[str]:
    return set(map(last_name, function.decorator_list))


def is_through_super(node: ast.AST | None) -> bool:
    """Whether it is a call like `super().method(...)`."""
    function = node.func if isinstance(node, ast.Call) else None
    return isinstance(function, ast.Attribute) and called(function.value) == "super"


def quoted(node: ast.AST) -> str:
    """The student's own code, short enough for a sentence."""
    text = ast.unparse(node).partition("\n")[0]
    return f"`{text if len(text) <= 70 else text[:67].rpartition(' ')[0] + ' ...'}`"


def code_of(function: ast.FunctionDef) -> list[ast.stmt]:
    """Its body, without the docstring."""
    return function.body if ast.get_docstring(function) is None else function.body[1:]


def next_in(block: list[ast.stmt], statement: ast.stmt) -> ast.stmt | None:
    position = block.index(statement) + 1
    return block[position] if position < len(block) else None
