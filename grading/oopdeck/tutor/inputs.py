"""Compares a function with the reference's, on inputs that are made from the check's own.

Items are only left out, and never moved or invented, so a list that was sorted or free of repeats
stays so.
"""

import ast
import copy
import sys
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import combinations, islice
from types import FrameType
from typing import Any, NamedTuple

from ..analysis.syntax import parameters
from ..analysis.tree import Tree
from .evidence import Evidence
from .lab import Edit, Lab

MOST_INPUTS = 48
MOST_CHECKS = 4
MOST_ITEMS = 12  # of a list that is varied
LONGEST_SHOWN = 70
FAILED = "an error"

Arguments = tuple[Any, ...]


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


class Inputs:
    def __init__(self, lab: Lab, evidence: Evidence) -> None:
        self._lab, self._evidence = lab, evidence

    @cached_property
    def call(self) -> Call | None:
        return self._last_call_of(self._evidence.check.id)

    def _last_call_of(self, check: str) -> Call | None:
        functions = {
            (tree.source.filename, node.name): (tree, node)
            for tree, node in self._evidence.functions
            if node in tree.root.body and not node.args.kwonlyargs
        }
        if not any(name == self._evidence.failure.about for _, name in functions):
            return None
        files, calls = self._lab.code.by_filename, list[Call | None]()

        def note(frame: FrameType, event: str, argument: object) -> None:
            code, caller = frame.f_code, frame.f_back
            if code.co_filename not in files or (caller and caller.f_code.co_filename in files):
                return
            if found := functions.get((code.co_filename, code.co_name)):
                values = tuple(frame.f_locals.get(name) for name in parameters(found[1]))
                calls[:] = [
                    Call(*found, copy.deepcopy(values), frame) if _is_plain(values) else None
                ]
            elif code.co_name[0] != "<":
                calls.clear()

        self._lab.code.forget()
        self._lab.attempt(partial(_traced, self._lab.cases(self._evidence.check.task)[check], note))
        return calls[0] if calls else None

    @cached_property
    def _expected(self) -> list[tuple[Arguments, str]]:
        """The smallest first, each with the reference's answer. Empty if there is no reference."""
        call = self.call
        reference = call and self._lab.oracle.get(call.tree.source.module)
        if not call or not reference or f"def {call.function.name}(" not in reference.text:
            return []
        starts = [call.arguments]
        if call.is_tiny and not self._evidence.failure.timed_out:  # it would tell few edits apart
            others = islice(self._lab.cases(self._evidence.check.task), MOST_CHECKS)
            calls = filter(None, map(self._last_call_of, others))
            alike = [each for each in calls if each.function is call.function]
            starts += [each.arguments for each in alike if not each.is_tiny][:1]
        inputs = list({repr(each): each for start in starts for each in _varied(start)}.values())
        source = call.tree.source
        with self._lab.edited(Edit(source, 0, len(source.text), reference.text)):
            answers = self._answers(inputs)
        found = [pair for pair in zip(inputs, answers, strict=True) if pair[1] != FAILED]
        return sorted(found, key=lambda pair: len(repr(pair[0])))

    @cached_property
    def _own(self) -> list[str]:
        return self._answers([arguments for arguments, _ in self._expected])

    def _answers(self, inputs: list[Arguments]) -> list[str]:
        answers: list[str] = []

        def run() -> None:
            assert self.call
            function = self._lab.code.lookup(self.call.tree.source.module, self.call.function.name)
            for arguments in inputs:
                try:
                    answer = function(*copy.deepcopy(arguments))
                    answers.append(repr(answer) if _is_plain(answer) else FAILED)
                except MemoryError:
                    raise
                except Exception:
                    answers.append(FAILED)

        if inputs:
            self._lab.attempt(run)
        return answers + [FAILED] * (len(inputs) - len(answers))

    def compare(self, edit: Edit) -> tuple[int, int]:
        """How many inputs are wrong with the edit, and how many of those were right without it."""
        if not self._expected:
            return 0, 0
        before = self._own
        with self._lab.edited(edit):
            after = self._answers([arguments for arguments, _ in self._expected])
        wrong = [n for n, (_, answer) in enumerate(self._expected) if after[n] != answer]
        return len(wrong), sum(before[n] == self._expected[n][1] for n in wrong)

    @property
    def wrong(self) -> int:
        """How many inputs are wrong as the code stands."""
        return sum(own != right for own, (_, right) in zip(self._own, self._expected, strict=True))

    def contrast(self) -> str:
        """The smallest input that fails, beside the nearest that passes."""
        if not self._evidence.reference:
            return ""
        rows = list(zip(self._expected, self._own, strict=True))
        failing = [(given, right, own) for (given, right), own in rows if own != right]
        # An error, or an empty list, most often shows another fault than the one in hand.
        failing = [row for row in failing if row[2] != FAILED and all(map(_has_items, row[0]))]
        if not failing or not self.call:
            return ""
        given, right, own = failing[0]
        small = str(self.call._replace(arguments=given))
        if max(map(len, (small, right, own))) > LONGEST_SHOWN:
            return ""
        text = f"Follow this small call by hand: `{small}` gives {own}, and should give {right}."
        passing = [each for (each, answer), got in rows if got == answer]
        if passing:
            nearest = min(passing, key=partial(_distance, given))
            text += f" `{self.call._replace(arguments=nearest)}` gives the right answer."
        return text


def _traced(action: Callable[[], object], note: Callable[[FrameType, str, Any], None]) -> None:
    debugger = sys.gettrace()
    sys.settrace(note)
    try:
        action()
    finally:
        sys.settrace(debugger)


def _is_plain(value: object, depth: int = 0) -> bool:
    if isinstance(value, list | tuple | set) and type(value) in (list, tuple, set):
        return depth < 4 and len(value) < 100 and all(_is_plain(v, depth + 1) for v in value)
    return type(value) in (int, float, str, bool, type(None))


def _has_items(value: object) -> bool:
    return value not in ([], ())


def _varied(arguments: Arguments) -> Iterator[Arguments]:
    yield arguments
    lists = [each for each in arguments if type(each) in (list, tuple)]
    items = [item for each in lists for item in each]
    items += [part for item in items if type(item) in (list, tuple) for part in item]
    for position, value in enumerate(arguments):
        others: list[Any] = []
        if type(value) in (list, tuple) and len(value) <= MOST_ITEMS:
            sizes = sorted(range(len(value)), key=lambda size: min(size, len(value) - size))
            parts = (part for size in sizes for part in combinations(value, size))
            others = [*map(type(value), islice(parts, MOST_INPUTS))]
        elif type(value) in (int, str):
            others = [item for item in items if type(item) is type(value)][:MOST_ITEMS]
        for other in others:
            yield *arguments[:position], other, *arguments[position + 1 :]


def _distance(one: Arguments, other: Arguments) -> tuple[int, int]:
    words = [set(repr(each).replace(",", " ").split()) for each in (one, other)]
    return abs(len(repr(one)) - len(repr(other))), len(words[0] ^ words[1])
