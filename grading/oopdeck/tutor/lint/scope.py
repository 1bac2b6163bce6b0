"""What the rules of this layer look at: one function, and the program around it."""

import ast
from collections.abc import Iterator
from typing import Any

from ...analysis.program import Program
from ...analysis.tree import N, Tree
from ..finding import Finding

Findings = Iterator[Finding]


class Scope:
    """A function, a class, or a statement outside any function."""

    def __init__(self, program: Program, tree: Tree, node: ast.AST) -> None:
        self.program, self.tree, self.node = program, tree, node
        self.function = node if isinstance(node, ast.FunctionDef) else None
        self.cls = node if isinstance(node, ast.ClassDef) else tree.around(node, ast.ClassDef)
        self._by_kind: dict[type, list[Any]] = {}
        parts = [node] if node is self.cls else tree.within(node)
        for part in parts:
            self._by_kind.setdefault(type(part), []).append(part)

    def find(self, *kinds: type[N]) -> list[N]:
        return [node for kind in kinds for node in self._by_kind.get(kind, ())]

    def statements(self, *kinds: type[ast.stmt]) -> list[Any]:
        return self.find(*kinds)

    def say(self, node: ast.AST, text: str, is_cause: bool = True) -> Finding:
        return Finding(text, self.tree.line(node), is_cause)

    def is_aside(self, node: ast.AST) -> bool:
        """Whether it is in a debugging print or an error's message, where it costs nothing."""
        statement = self.tree.statement_of(node)
        return isinstance(statement, ast.Raise) or self.tree.text(statement).startswith("print(")
