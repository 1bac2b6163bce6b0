"""Compares a function with the reference's, on its checks' inputs and on more like them."""

import ast
import re
from contextlib import AbstractContextManager
from functools import cached_property, partial
from itertools import islice
from types import FrameType
from typing import Any, NamedTuple

from ..analysis.syntax import parameters
from ..analysis.tree import Tree, tree_of
from .evidence import Evidence
from .lab import Edit, Lab
from .recording import FAILED, Recording, answer_of, copied, jumps_made, record, tracing
from .variations import Arguments, further_values, is_plain, mixtures, variations

MOST_CHECKS = 30
MORE_INPUTS = 150
LEAST_ALIKE = 8
LONGEST_SHOWN = 70


class Call(NamedTuple):
    """The check's last call, if it was of a plain function with plain values."""

    tree: Tree
    function: ast.FunctionDef
    arguments: Arguments
    frame: FrameType  # with its variables as they were at the end

    @property
    def values(self) -> dict[str, Any]:
        return dict(zip(parameters(self.function), self.arguments, strict=True))

    @property
    def is_tiny(self) -> bool:
        """Whether its lists are so short that almost any code gets them right."""
        sizes = [len(each) for each in self.arguments if type(each) in (list, tuple)]
        return bool(sizes) and max(sizes) < 2

    def __str__(self) -> str:
        return f"{self.function.name}({', '.join(map(repr, self.arguments))})"


class Row(NamedTuple):
    arguments: Arguments
    right: Any  # the reference's answer
    own: Any  # the student's

    @property
    def is_wrong(self) -> bool:
        return not is_same(self.own, self.right)


class Comparison(NamedTuple):
    """What an edit does to the inputs."""

    wrong: int = 0
    spoilt: int = 0  # of the wrong ones, those that were right without it
    mended: int = 0
    unanswered: int = 0  # of the wrong ones, those that were wrong already, for another reason
    checks: tuple[str, ...] = ()  # whose own inputs are among the wrong ones

    @property
    def left(self) -> int:
        """The wrong ones, but for those that plainly have another fault behind them."""
        return self.wrong - self.unanswered

    @property
    def is_progress(self) -> bool:
        return (4 if self.spoilt else 1) * self.left <= self.mended


class Inputs:
    def __init__(self, lab: Lab, evidence: Evidence) -> None:
        self.lab, self.evidence = lab, evidence
        self._mended: dict[ast.AST, bool] = {}
        self._jumps: dict[str, set[tuple[int, int]]] = {}

    @cached_property
    def call(self) -> Call | None:
        return self._last_call_of(self.evidence.check.id)

    @cached_property
    def _calls(self) -> dict[str, Call]:
        """By check, the one in hand first: those of the task that end in a plain function."""
        if not self.call:
            return {}
        found = {self.evidence.check.id: self.call}
        if not self.evidence.failure.timed_out:
            for check in islice(self.lab.cases(self.evidence.check.task), MOST_CHECKS):
                if check not in found and (call := self._last_call_of(check)):
                    found[check] = call
        return found

    @cached_property
    def checks(self) -> dict[str, Arguments]:
        """Those that end in a call of the function in hand, with that call's arguments."""
        function = self.call and self.call.function
        return {name: c.arguments for name, c in self._calls.items() if c.function is function}

    def checked_with(self, function: ast.AST) -> list[Arguments]:
        """What a function's own checks give it."""
        return [call.arguments for call in self._calls.values() if call.function is function]

    def has_passed(self, function: ast.AST) -> bool:
        """Whether a function has checks of its own in this task, and passes them all."""
        own = {check for check, call in self._calls.items() if call.function is function}
        passes = len(own) > 1 and not own & self.lab.failed(self.evidence.check.task)
        return passes and not self.needs_mending(function)

    def needs_mending(self, helper: ast.AST) -> bool:
        """Whether every input is right once the reference's function takes a helper's place."""
        if not self.rows or not self.call:
            return False
        if helper not in self._mended:
            source, name = self.call.tree.source, getattr(helper, "name", "")
            model = tree_of(self.lab.oracle[source.module])
            theirs = {getattr(node, "name", ""): node for node in model.root.body}
            added = [n for each, n in theirs.items() if each == name or each not in source.text]
            text = "".join(f"\n{model.text(node)}\n" for node in added)
            edit = Edit(source, len(source.text), len(source.text), text)
            self._mended[helper] = name in theirs and not self.compare(edit).wrong
        return self._mended[helper]

    @cached_property
    def opposite(self) -> str:
        """A check that passes and wants the other answer, if that is True or False."""
        if type(self.evidence.failure.expected) is not bool:
            return ""
        failed = self.lab.failed(self.evidence.check.task)
        rows = [row for row in self.rows if type(row.right) is bool]
        others = [row.arguments for row in rows if row.right is not rows[0].right]
        return next(
            (c for c, given in self.checks.items() if given in others and c not in failed), ""
        )

    def _last_call_of(self, check: str) -> Call | None:
        functions = {
            (tree.source.filename, node.name): (tree, node)
            for tree in dict.fromkeys(tree for tree, _ in self.evidence.functions)
            for node in tree.root.body
            if isinstance(node, ast.FunctionDef) and not node.args.kwonlyargs
        }
        if not any(name == self.evidence.failure.about for _, name in functions):
            return None
        files, calls = self.lab.code.by_filename, list[Call | None]()

        def note(frame: FrameType, event: str, argument: object) -> None:
            code, caller = frame.f_code, frame.f_back
            if code.co_filename not in files or (caller and caller.f_code.co_filename in files):
                return
            if found := functions.get((code.co_filename, code.co_name)):
                values = tuple(frame.f_locals.get(name) for name in parameters(found[1]))
                calls[:] = [Call(*found, copied(values), frame) if is_plain(values) else None]
            elif code.co_name[0] != "<":
                calls.clear()

        def run() -> None:
            with tracing(note):
                self.lab.cases(self.evidence.check.task)[check]()

        if check == self.evidence.check.id or not self.evidence.is_stateless:
            self.lab.code.forget()
        self.lab.attempt(run)
        return calls[0] if calls else None

    @cached_property
    def recording(self) -> Recording:
        """Of the call. It has no steps if it cannot be made."""

        def run() -> Recording:
            assert self.call
            return record(self.function(), self.call.arguments, self.call.tree.source.filename)

        return self.lab.attempt(run) or Recording([], FAILED)

    @cached_property
    def _reference(self) -> str:
        """The text of the reference's file, if that has the function."""
        source = self.call and self.lab.oracle.get(self.call.tree.source.module)
        has_it = source and self.call and f"def {self.call.function.name}(" in source.text
        return source.text if source and has_it else ""

    def reference_takes(self, function: ast.FunctionDef) -> bool:
        """Whether the reference's function has these very parameters."""
        return f"def {function.name}({', '.join(parameters(function))})" in self._reference

    def reference_has(self, sign: str, number: str) -> bool:
        return bool(re.search(rf"(?<![<>=!]){sign} *{number}\b", self._reference))

    @cached_property
    def is_the_answer_at_fault(self) -> bool:
        """Whether the check compared the call's own answer, and with the reference's."""
        got, expected = self.evidence.failure.got, self.evidence.failure.expected
        if not (self.call and self._reference and self.evidence.is_wrong_value):
            return False
        if not is_plain((got, expected)) or not is_same(self.recording.answer, got):
            return False
        return is_same(self.right_answer(self.call.arguments), expected)

    def right_answer(self, arguments: Arguments) -> Any:
        """Only if there is a reference."""
        with self.reference_in_place():
            return self.answers([arguments])[0]

    def reference_in_place(self) -> AbstractContextManager[None]:
        """Only if there is a reference."""
        assert self.call
        source = self.call.tree.source
        return self.lab.edited(Edit(source, 0, len(source.text), self._reference))

    @cached_property
    def starts(self) -> list[Arguments]:
        """The checks' inputs. Functions with the same parameters most likely take the same ones."""
        assert self.call
        alike = (c for c in self._calls.values() if list(c.values) == list(self.call.values))
        others = (c.arguments for c in alike if c.function is not self.call.function)
        return [*self.checks.values(), *others]

    @cached_property
    def rows(self) -> list[Row]:
        """The failing check's own first. Empty if there is no reference."""
        if not self._reference:
            return []
        inputs = variations(self.starts)
        if type(self.evidence.failure.expected) is bool:
            inputs += further_values(self.starts)
        rows = self.rows_for(inputs)
        return rows if rows and rows[0].arguments is inputs[0] else []

    @cached_property
    def many_rows(self) -> list[Row]:
        """For where very many edits are tried, and so an accident is likelier."""
        return self.rows and self.rows + self.rows_for(mixtures(self.starts, MORE_INPUTS, seed=1))

    def rows_for(self, inputs: list[Arguments]) -> list[Row]:
        """Without those that the reference has no answer to."""
        with self.reference_in_place():
            right = self.answers(inputs)
        known = [pair for pair in zip(inputs, right, strict=True) if pair[1] is not FAILED]
        own = self.answers([arguments for arguments, _ in known])
        return [Row(*pair, answer) for pair, answer in zip(known, own, strict=True)]

    def answers(self, inputs: list[Arguments], name: str = "") -> list[Any]:
        """Of the code that is in place."""
        answers: list[Any] = []

        def run() -> None:
            function = self.function(name)
            for arguments in inputs:
                answers.append(answer_of(function, arguments))

        if inputs:
            self.lab.attempt(run)
        return answers + [FAILED] * (len(inputs) - len(answers))

    def function(self, name: str = "") -> Any:
        assert self.call
        return self.lab.code.lookup(self.call.tree.source.module, name or self.call.function.name)

    def compare(self, edit: Edit) -> Comparison:
        if not self.rows:
            return Comparison()
        with self.lab.edited(edit):
            after = self.answers([row.arguments for row in self.rows])
        pairs = list(zip(self.rows, after, strict=True))
        wrong = [(row, answer) for row, answer in pairs if not is_same(answer, row.right)]
        spoilt = sum(not row.is_wrong for row, _ in wrong)
        stuck = [row for row, answer in wrong if answer is None or answer is row.own is FAILED]
        unanswered = sum(row.is_wrong and (row in stuck or self.is_apart(row)) for row, _ in wrong)
        if len(set(map(repr, after))) == 1:
            unanswered = 0  # to give one answer to everything is no progress on any of them
        given = [row.arguments for row, _ in wrong]
        checks = tuple(check for check, arguments in self.checks.items() if arguments in given)
        return Comparison(len(wrong), spoilt, self.wrong - len(wrong) + spoilt, unanswered, checks)

    def is_apart(self, row: Row) -> bool:
        """Whether an input runs a line that the check's does not, where another fault may be."""
        return self._has_enough_alike and not self._is_alike(row)

    def _is_alike(self, row: Row) -> bool:
        return self._lines_of(row) <= self._lines_of(self.rows[0])

    @cached_property
    def _has_enough_alike(self) -> bool:
        alike = (row for row in self.rows if row.is_wrong and self._is_alike(row))
        return self.evidence.is_wrong_value and len(list(alike)) >= LEAST_ALIKE

    def _lines_of(self, row: Row) -> set[int]:
        return {line for line, _ in self._jumps_of(row)}

    def _jumps_of(self, row: Row) -> set[tuple[int, int]]:
        if (key := repr(row.arguments)) not in self._jumps:
            self._jumps[key] = self.lab.attempt(partial(self._traced, row)) or set()
        return self._jumps[key]

    def _traced(self, row: Row) -> set[tuple[int, int]]:
        assert self.call
        return jumps_made(self.function(), row.arguments, self.call.tree.source.filename)

    def settles_a_test(self, edit: Edit) -> bool:
        """Whether an `if` that the edit changes then goes the same way on every input."""
        if not self.call or not self.rows or edit.source != self.call.tree.source:
            return False
        branch = self.call.tree.statement_at(edit.lines[0])
        if not isinstance(branch, ast.If) or len(edit.lines) > 1 or "\n" in edit.text:
            return False
        ways: set[int] = set()

        def run() -> None:
            calls = [(self.function(), row.arguments) for row in self.rows]
            # A check may make many calls, and only its last is among the inputs.
            calls += [(self.lab.cases(self.evidence.check.task)[each], ()) for each in self.checks]
            for function, arguments in calls:
                jumps = jumps_made(function, arguments, edit.source.filename)
                ways.update(to for line, to in jumps if line == branch.lineno != to)
                if len(ways) > 1:
                    break

        with self.lab.edited(edit):
            self.lab.attempt(run)
        return len(ways) == 1 and branch.body[0].lineno > (branch.test.end_lineno or 0)

    @property
    def wrong(self) -> int:
        """How many inputs are wrong as the code stands."""
        return sum(row.is_wrong for row in self.rows)

    def contrast(self) -> str:
        """The smallest input that fails, beside the nearest that passes."""
        # An error, or an empty list, most often shows another fault than the one in hand.
        failing = [row for row in self.rows if row.is_wrong and row.own is not FAILED]
        failing = [row for row in failing if all(v not in ([], (), "") for v in row.arguments)]
        if not failing or not self.call:
            return ""
        given, right, own = min(failing, key=lambda row: len(repr(row.arguments)))
        small = str(self.call._replace(arguments=given))
        if max(map(len, (small, repr(right), repr(own)))) > LONGEST_SHOWN:
            return ""
        # The answers of a withheld reference may be those of a private check.
        verdict = f"and should give {right!r}" if self.evidence.reference else "which is wrong"
        text = f"Follow this small call by hand: `{small}` gives {own!r}, {verdict}."
        if passing := [row.arguments for row in self.rows if not row.is_wrong]:
            nearest = min(passing, key=partial(_distance, given))
            text += f" `{self.call._replace(arguments=nearest)}` gives the right answer."
        return text


def is_same(one: Any, other: Any) -> bool:
    if {type(one), type(other)} in ({float}, {int, float}):
        return bool(round(one, 9) == round(other, 9))
    return type(one) is type(other) and one == other


def _distance(one: Arguments, other: Arguments) -> tuple[int, int]:
    words = [set(repr(each).replace(",", " ").split()) for each in (one, other)]
    return abs(len(repr(one)) - len(repr(other))), len(words[0] ^ words[1])
