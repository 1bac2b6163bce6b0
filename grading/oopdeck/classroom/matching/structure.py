"""Finds code that is the same, statement for statement, after every name is changed.

The unit is a step: the shape of one statement, after the shape of the one before it. A step that
the reference has is no evidence, and nor is one that much of the class has.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from .course_text import ENOUGH, CourseText
from .reference import Finding
from .shapes import Statement, blocks_of
from .traits import Scan, scan

# A weight counts the steps, their kinds of token, and runs of three that the reference lacks.
FUNCTION_WEIGHT, FUNCTION_SHARE, FUNCTION_STEPS = 35, 0.7, 4
WHOLE_WEIGHT, WHOLE_SHARE = 64, 0.9  # of one file, or of all of them
REFERENCE_STEPS, REFERENCE_SHARE = 20, 0.8
MOST_STEPS = 300  # of one file
# Two submissions are compared if their rare steps, without the kinds of token, weigh this much.
LEAST_IN_FILE, LEAST_IN_ALL = 16, 40
Steps = dict[int, Statement]  # of one function, by a hash of the two shapes
Functions = dict[str, list[Steps]]  # by path
Found = dict[tuple[str, str], list[Finding]]  # by the two files' paths


class _Shared(NamedTuple):
    """What one function has in common with the other submission's most similar one."""

    paths: tuple[str, str]
    ours: Steps
    theirs: Steps
    steps: list[int]


def steps_of(found: Scan) -> list[Steps]:
    return _steps_of(found.code)


@lru_cache(maxsize=64)  # many files differ only in their comments
def _steps_of(lines: tuple[str, ...]) -> list[Steps]:
    functions = []
    for block in blocks_of(lines):
        before = (0, *(statement.shape for statement in block))
        functions.append({hash((a, b.shape)): b for a, b in zip(before, block, strict=False)})
    return functions


def _runs(tokens: tuple[str, ...]) -> set[tuple[str, str, str]]:
    return set(zip(("", *tokens), tokens, (*tokens[1:], ""), strict=False))


class StructureIndex:
    """Who has each step. Only hashes are kept, so two submissions are read again to be compared."""

    def __init__(self, text: CourseText, counted: Iterable[str], most_holders: int) -> None:
        self._most_holders = most_holders
        self._reference = {path: steps_of(found) for path, found in text.reference_scans.items()}
        self._counted = {path: self._reference[path] for path in counted}
        functions = [steps for file in self._reference.values() for steps in file]
        self._supplied = {k for found in text.skeleton_scans for f in steps_of(found) for k in f}
        self._reference_steps = {step for steps in functions for step in steps} | self._supplied
        self._to_write = _all_steps(self._counted).keys() - self._supplied
        self._usual_runs = {run for f in functions for s in f.values() for run in _runs(s.tokens)}
        self._textbook = _textbook_outlines()
        self._holders: dict[int, list[tuple[int, str]]] = {}  # each step's works, with the file
        self._weights: dict[int, int] = {}  # of each step by itself
        self._like_the_reference: list[int] = []

    def add(self, work: int, functions: Functions) -> None:
        for path, file in functions.items():
            place, steps = (work, path), _all_steps({path: file})
            for step in [step for step in steps if step not in self._reference_steps][:MOST_STEPS]:
                if step not in self._holders:
                    self._holders[step] = [place]
                    self._weights[step] = 1 + len(_runs(steps[step].tokens) - self._usual_runs)
                elif len(holders := self._holders[step]) <= self._most_holders:
                    if holders[-1][0] != work:
                        holders.append(place)
        steps = _all_steps(functions)
        shared = len(self._to_write & steps.keys())
        size = max(len(self._to_write), len(steps.keys() - self._supplied))
        if shared >= max(REFERENCE_STEPS, REFERENCE_SHARE * size):
            self._like_the_reference.append(work)

    def pairs(
        self, read: Callable[[int], Functions], repeated: set[int], most: int
    ) -> Iterator[tuple[int, int, Found]]:
        """`repeated` are the works that several handed in. At most `most` may have a rare step."""
        rare: dict[int, list[tuple[int, str]]] = defaultdict(list)  # each work's, with the file
        for step, holders in self._holders.items():
            if len(holders) <= most:
                for work, path in holders:
                    rare[work].append((step, path))
        totals = {work: sum(self._weights[step] for step, _ in own) for work, own in rare.items()}
        for one in sorted(rare):
            in_file: Counter[tuple[int, str]] = Counter()
            in_all: Counter[int] = Counter()
            for step, path in rare[one]:
                for two, _ in self._holders[step]:
                    if two > one or (two == one and one in repeated):
                        in_file[two, path] += self._weights[step]
                        in_all[two] += self._weights[step]
            likely = {two for (two, _), weight in in_file.items() if weight >= LEAST_IN_FILE}
            for two, weight in in_all.items():
                if weight >= max(LEAST_IN_ALL, min(totals[one], totals[two]) / 2):
                    likely.add(two)
            for two in sorted(likely):
                if found := self._compare(read(one), read(two), most):
                    yield one, two, found

    def copies_of_the_reference(
        self, read: Callable[[int], Functions], most: int
    ) -> Iterator[tuple[int, Found]]:
        """If many have its structure, that is just how the assignment is solved."""
        if len(self._like_the_reference) > most:
            return
        for work in self._like_the_reference:
            shared = list(_most_similar(read(work), self._counted))
            yield work, _findings(shared, "the reference's structure throughout")

    def _compare(self, one: Functions, two: Functions, most: int) -> Found:
        one, two = self._unusual(one), self._unusual(two)
        shared = list(_most_similar(one, two))
        if self._is_whole_copy(shared, one, two, most):
            return _findings(shared, "the same structure throughout")
        found: Found = {}
        for path, other in dict.fromkeys(each.paths for each in shared):
            in_file = [each for each in shared if each.paths == (path, other)]
            if self._is_whole_copy(in_file, {path: one[path]}, {other: two[other]}, most):
                found |= _findings(in_file, "the same structure throughout the file")
            else:
                odd = [each for each in in_file if self._is_odd_function(each, most)]
                found |= _findings(odd, "the same unusual structure in a function")
        return found

    def _unusual(self, functions: Functions) -> Functions:
        return {
            path: [
                {k: s for k, s in steps.items() if k not in self._reference_steps} for steps in file
            ]
            for path, file in functions.items()
        }

    def _is_whole_copy(
        self, shared: Sequence[_Shared], one: Functions, two: Functions, most: int
    ) -> bool:
        steps = {step: each.ours[step] for each in shared for step in each.steps}
        sizes = sorted([len(_all_steps(one)), len(_all_steps(two))])
        is_nearly_all = len(steps) >= max(WHOLE_SHARE * sizes[0], FUNCTION_SHARE * sizes[1])
        return is_nearly_all and self._weight(self._rare(steps, most)) >= WHOLE_WEIGHT

    def _is_odd_function(self, shared: _Shared, most: int) -> bool:
        share = len(shared.steps) / min(len(shared.ours), len(shared.theirs))
        rare = self._rare({step: shared.ours[step] for step in shared.steps}, most)
        if share < FUNCTION_SHARE or len(rare) < FUNCTION_STEPS:
            return False
        # A textbook's algorithm is odd only in what has been done to it.
        novel = {_outline(statement) for statement in rare} - self._textbook
        return len(novel) > 1 and share * self._weight(rare) >= FUNCTION_WEIGHT

    def _rare(self, steps: Steps, most: int) -> list[Statement]:
        return [s for step, s in steps.items() if len(self._holders.get(step, ())) <= most]

    def _weight(self, statements: Sequence[Statement]) -> int:
        runs = {run for statement in statements for run in _runs(statement.tokens)}
        kinds = {token for statement in statements for token in statement.tokens}
        return len(statements) + len(kinds) + len(runs - self._usual_runs)


def _outline(statement: Statement) -> str:
    """The same whether it is written of `cards[i]`, `self.cards[i].value` or `cards[i][1]`."""
    text = " ".join(statement.tokens).replace("self .name", "name").replace(" .name ", " ")
    return " ".join(sorted(re.sub(r"\[ [019]\b| \.name$", "", text).split()))


@lru_cache(maxsize=1)
def _textbook_outlines() -> frozenset[str]:
    text = Path(__file__).with_name("textbook.txt").read_text(encoding="utf-8")
    found = scan(text, frozenset())
    return frozenset(_outline(s) for b in blocks_of(found.code) for s in b)


def _all_steps(functions: Mapping[str, list[Steps]]) -> Steps:
    every: Steps = {}
    for file in functions.values():
        for steps in file:
            every.update(steps)
    return every


def _most_similar(one: Functions, two: Functions) -> Iterator[_Shared]:
    others = [(path, steps) for path, file in two.items() for steps in file if steps]
    having: dict[int, list[int]] = {}
    for number, (_, steps) in enumerate(others):
        for step in steps:
            having.setdefault(step, []).append(number)
    for path, file in one.items():
        for ours in file:
            votes = Counter(number for step in ours for number in having.get(step, ()))
            if votes:
                best = max(votes, key=lambda n: (votes[n], others[n][0] == path, -n))
                other, theirs = others[best]
                yield _Shared(
                    (path, other), ours, theirs, [step for step in ours if step in theirs]
                )


def _findings(shared: Sequence[_Shared], what: str) -> Found:
    """The longest functions weigh the most, so that they are shown first."""
    found: Found = {}
    for each in shared:
        here = tuple(sorted(each.ours[step].line for step in each.steps))
        there = tuple(sorted(each.theirs[step].line for step in each.steps))
        finding = Finding(ENOUGH + len(here) / 100, f"{what}, whatever the names", here, there)
        found.setdefault(each.paths, []).append(finding)
    return found
