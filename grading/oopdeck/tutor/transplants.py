"""Tests the blame on a function, by running the check with the reference's in its place."""

import ast
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from ..analysis.syntax import is_stored, own_attribute
from ..analysis.tree import Line, Tree, tree_of
from .evidence import Evidence
from .lab import Edit
from .repair.counterpart import Counterpart
from .repair.site import Site

MOST_FUNCTIONS = 6


class Result(Enum):
    PASSES = "the check passes"
    SAME = "it fails just as before"
    UNKNOWN = "it fails in another way, or the reference's function does not fit this code"


class Culprit(NamedTuple):
    line: Line  # its `def`
    replacement: Edit


class Transplants:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._results: dict[ast.AST, Result] = {}

    @cached_property
    def culprit(self) -> Culprit | None:
        """The only function whose replacement passes the check."""
        evidence = self._evidence
        functions = [s for s in evidence.suspects if isinstance(s.node, ast.FunctionDef)]
        found = [
            Culprit(tree.line(node), edit)
            for tree, node, _ in functions[:MOST_FUNCTIONS]
            if evidence.has_run(tree, node) and self._result(tree, node) is Result.PASSES
            if (edit := self._edit(tree, node))
        ]
        return found[0] if len(found) == 1 else None

    def clears(self, line: Line | None) -> bool:
        """Whether the failure is proven to come from another function than this line's."""
        if line is None or line.source not in self._evidence.own:
            return False
        tree = tree_of(line.source)
        statement = tree.statement_at(line.number) or tree.root
        function = tree.around(statement, ast.FunctionDef) or statement
        return self._result(tree, function) is Result.SAME and self.culprit is not None

    @cached_property
    def _unedited(self) -> tuple[str, int] | None:
        return self._failure_with(Edit(self._evidence.own[0], 0, 0, ""))

    def _failure_with(self, edit: Edit) -> tuple[str, int] | None:
        if not self._evidence.is_stateless:
            self._evidence.code.forget()
        error, reached = self._evidence.lab.run_with(edit, self._evidence.check.id)
        return (f"{type(error).__name__}: {error.args}", reached) if error else None

    def _result(self, tree: Tree, function: ast.AST) -> Result:
        if function not in self._results:
            result = Result.UNKNOWN
            if (edit := self._edit(tree, function)) and self._unedited:
                failure = self._failure_with(edit)
                if failure is None:
                    result = Result.PASSES
                elif failure == self._unedited and not failure[0].startswith("TimeoutError"):
                    result = Result.SAME
            self._results[function] = result
        return self._results[function]

    def _edit(self, tree: Tree, function: ast.AST) -> Edit | None:
        evidence = self._evidence
        reference = evidence.reference.get(tree.source.module)
        is_slow = evidence.check.seconds or evidence.failure.timed_out
        if not reference or is_slow or not isinstance(function, ast.FunctionDef):
            return None
        site = Site(tree, function, evidence.program)
        lines = Counterpart(site, tree_of(reference)).whole_body()
        first = function.body[0]
        if not lines or first.lineno == function.lineno:
            return None
        text = f"\n{tree.indent(first)}".join(lines)
        # Without a value that the student keeps, it would go round a fault in how that is made.
        read = (node for node in tree.find(ast.Attribute, function) if not is_stored(node))
        if any(n.attr not in text for n in read if own_attribute(n) and n.attr in site.own.data):
            return None
        return Edit(tree.source, tree.span(first)[0], tree.span(function)[1], text)
