"""Runs a stage's own diagnoses, and finds the line that one of them speaks of."""

import ast
import re
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from ..analysis import syntax
from ..analysis.syntax import is_idle
from ..analysis.tree import Line, Tree, tree_of
from ..checks.declare import Diagnosis
from ..checks.failure import Failure
from . import blame
from .evidence import Evidence
from .finding import Finding
from .lab import Edit


class Revealed(NamedTuple):
    diagnosis: Diagnosis
    finding: Finding
    # If not, it comes of an experiment of its own, which may have found another fault.
    is_about_this_failure: bool

    def outlasts(self, evidence: Evidence, edit: Edit) -> bool:
        """Whether the experiment still finds the mistake once the edit is made."""
        with evidence.lab.edited(edit):
            return bool(evidence.lab.attempt(partial(self.diagnosis.reveals, evidence.failure)))


class _Watched:
    """A failure that notes whether a diagnosis looks at what went wrong."""

    def __init__(self, failure: Failure) -> None:
        self._failure, self.was_read = failure, False

    def __getattr__(self, name: str) -> Any:
        self.was_read |= name in ("got", "expected", "raised_in")
        return getattr(self._failure, name)


def revealed(evidence: Evidence, diagnoses: list[Diagnosis]) -> Iterator[Revealed]:
    lab, diagnoses = evidence.lab, [d for d in diagnoses if _is_about_what_ran(evidence, d)]
    for diagnosis in diagnoses:
        if diagnosis is diagnoses[0] or not evidence.is_stateless:
            lab.code.forget()
        failure: Any = _Watched(evidence.failure)
        if lab.attempt(partial(diagnosis.reveals, failure)):
            is_at_the_error = evidence.chain and not (diagnosis.about or diagnosis.at)
            line = _line_of(evidence, diagnosis.about or evidence.failure.about, diagnosis.at)
            found = Finding(diagnosis.text, None if is_at_the_error else line, name=diagnosis.name)
            is_named = evidence.check.id.partition("[")[0] in diagnosis.targets
            yield Revealed(diagnosis, found, is_named or failure.was_read)


def _is_about_what_ran(evidence: Evidence, diagnosis: Diagnosis) -> bool:
    """Its experiment may reveal a true fault in a function that this check never called."""
    name = diagnosis.about or evidence.failure.about
    is_written = any(f.name == name for source in evidence.own for f in syntax.functions(source))
    is_named = evidence.check.id.partition("[")[0] in diagnosis.targets
    if is_named or not is_written or not evidence.failure.functions:
        return True
    return evidence.failure.ran(name) or not evidence.is_wrong_value


def _line_of(evidence: Evidence, name: str, pattern: str | None) -> Line | None:
    """A definition's line that fits the pattern; or else its first, which blames no one line."""
    where = blame.definition_of(name, evidence.stage, evidence.code)
    line = blame.line_at(where or "", evidence.code)
    if line is None:
        return None
    tree = tree_of(line.source)
    node = tree.statement_at(line.number)
    if not isinstance(node, ast.FunctionDef | ast.ClassDef):
        return line
    if pattern:
        for place in _places(evidence, tree, node):
            if re.search(pattern, place.text):
                if "import" in pattern or not place.text.startswith(("from ", "import ")):
                    return place
    body = syntax.code_of(node) if isinstance(node, ast.FunctionDef) else []
    return tree.line(body[0]) if len(body) == 1 and not hasattr(body[0], "body") else line


def _places(evidence: Evidence, tree: Tree, node: ast.stmt) -> Iterator[Line]:
    """A definition's own lines, then those that ran in helpers, then the file's imports."""
    inside: list[Any] = [
        n for n in tree.within(node) if isinstance(n, ast.stmt | ast.ExceptHandler)
    ]
    if isinstance(node, ast.FunctionDef):  # a property's setter has the same name
        setters = (n for n in tree.block_of(node) if getattr(n, "name", "") == node.name)
        inside = inside[1:] + [each for n in [*setters][1:] for each in tree.find(ast.stmt, n)]
    inside.sort(key=lambda each: not evidence.has_run(tree, each))
    yield from (tree.line(each) for each in inside if not is_idle(each))
    asked_for = {name for task in evidence.stage.tasks for name in task.writes}
    for filename, number in reversed(evidence.failure.lines):
        function = syntax.function_at(tree.source, number)
        if filename == tree.source.filename and function and function.name not in asked_for:
            yield Line(tree.source, number)
    yield from map(tree.line, tree.find(ast.ImportFrom))
