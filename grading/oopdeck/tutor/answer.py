"""A function's wrong answer, with the call that gave it."""

import ast
from collections import Counter
from functools import cached_property
from typing import Any

from ..analysis.effects import changes_to
from ..analysis.syntax import called
from ..analysis.tree import N
from .errors.crash import Stop
from .finding import Finding
from .inputs import Call, Inputs
from .replay import Replay

COLLECTIONS = list, tuple, set


class Answer:
    """The function that gave the wrong value, and the statement at which it ended."""

    def __init__(self, inputs: Inputs, call: Call) -> None:
        self.inputs, evidence = inputs, inputs.evidence
        self.evidence, self.tree, self.function = evidence, call.tree, call.function
        self.got, self.expected = evidence.failure.got, evidence.failure.expected
        self.last = evidence.last_to_run(self.tree, self.function)
        self.is_recursive = self.function.name in map(called, self.tree.within(self.function))
        if self.is_recursive:  # the last line to run may be an inner call's
            outermost = [step for step in inputs.recording.steps if step.call == 0]
            self.last = self.tree.statement_at(outermost[-1].line) if outermost else self.last
        self.returned = self.last.value if isinstance(self.last, ast.Return) else None
        self.given = call.values
        self.at_the_end = Stop(call.frame, self.tree.line(self.function))

    @cached_property
    def replay(self) -> Replay:
        return Replay(self.inputs, self.tree)

    @property
    def changes(self) -> list[ast.stmt]:
        """The statements that assign to, or change, the variable that is returned."""
        names = self.tree.find(ast.Name, self.returned) if self.returned else []
        found = (changes_to(self.tree, self.function, name.id) for name in names)
        return next(filter(None, found), [])

    def find(self, kind: type[N]) -> list[N]:
        """Of the code that ran, in the function and in its helpers."""
        functions = [node for tree, node in self.evidence.functions if tree is self.tree]
        found = (node for each in functions for node in self.tree.find(kind, each))
        return list(filter(self.has_run, dict.fromkeys(found)))

    def has_run(self, node: ast.AST) -> bool:
        return self.evidence.has_run(self.tree, node)

    def calls(self, *names: str) -> list[ast.Call]:
        return [call for call in self.find(ast.Call) if called(call) in names]

    def say(self, node: Any, text: str) -> Finding:
        return Finding(text, self.tree.line(node), is_cause=False)

    @property
    def is_reversed(self) -> bool:
        """Whether it is the right answer backwards, as most of the other wrong answers are."""
        if not self.is_reordered or [*self.got] != [*self.expected][::-1]:
            return False
        rows = [row for row in self.inputs.rows if row.is_wrong and type(row.own) is type(self.got)]
        rows = [row for row in rows if type(row.right) is type(self.expected)]
        return 2 * sum([*row.own] == [*row.right][::-1] for row in rows) >= len(rows)

    @property
    def is_reordered(self) -> bool:
        """Whether it has the right items."""
        if type(self.got) not in COLLECTIONS or type(self.expected) not in COLLECTIONS:
            return False
        got, expected = [*map(repr, self.got)], [*map(repr, self.expected)]
        return got != expected and Counter(got) == Counter(expected)
