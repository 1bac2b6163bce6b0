"""Compares an exercise's answer with the lesson's own, over generated sequences of calls."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import cycle, product
from random import Random
from string import Template
from typing import Any

from ..course import find_course
from ..course.toml_file import read_toml
from .cells import Cells
from .errors import CellError
from .exercise_steps import Attempt, Step, attempt, classes_kept, read_steps, until_wrong

ASKS_THE_MODEL = "?"
SEQUENCE_LENGTH = 8
FEWEST_CALLS = 120


class ModelAnswer:
    """One file of tests/graded/lessons/, which docs/notebooks.md describes."""

    def __init__(self, name: str, cells: Cells) -> None:
        files = find_course().files("tests/graded/lessons", "*.toml").values()
        file = next((file for file in files if file.stem == name), None)
        if file is None:
            raise CellError(f"This course has no model answer called {name}.")
        table = read_toml(file)
        table.allow_only(["answer", "begin", "calls", "look", "subject", "values"])
        self._cells = cells
        self._answer = Step(table.get("answer", str), "", "")
        self._subject = table.get("subject", str, "")
        self._begin = read_steps(table.get("begin", str, ""))
        self._calls = read_steps(table.get("calls", str))
        self._looks = read_steps(table.get("look", str, ""))
        self._values = {
            key: [repr(value) for value in ast.literal_eval(f"[{text}]")]
            for key, text in table.get("values", dict, {}).items()
        }

    def passes(self, steps: Sequence[Step]) -> bool:
        """If not, the cells that the exercise builds on are not as the lesson has them."""
        return until_wrong([self._answer, *steps], self._cells)[-1].is_right

    def shortest_difference(self) -> list[Attempt] | None:
        """A few lines on the student's answer, of which the last does not go as on the model."""
        for steps in self._sequences():
            if attempts := self._difference(steps):
                return self._explained(self._shortened(steps[: len(attempts)]))
        return None

    def _sequences(self) -> Iterator[list[Step]]:
        """Every call with every choice of values, and every beginning, come at least once."""
        chance = Random(0)
        beginnings = list(_with_each_value(self._begin, self._values))
        values = self._values | {"public": self._public_attributes(beginnings[0])}
        calls = [step for call in self._calls for (step,) in _with_each_value([call], values)]
        wanted = max(FEWEST_CALLS, len(beginnings) * SEQUENCE_LENGTH)
        # First in the order in which they are written, which begins with the plainest.
        while len(calls) < wanted:
            calls += chance.sample(calls, min(len(calls), wanted - len(calls)))
        starts = range(0, len(calls), SEQUENCE_LENGTH)
        for start, beginning in zip(starts, cycle(beginnings), strict=False):
            steps = [*beginning, *self._looks]
            for call in calls[start : start + SEQUENCE_LENGTH]:
                steps += [call, *self._looks]
            yield steps

    def _public_attributes(self, beginning: Sequence[Step]) -> list[str]:
        """Those of the student's `subject`, which the lesson cannot know."""
        names = dict(self._cells.names)
        with classes_kept(self._cells.names):
            for step in beginning:
                attempt(step, self._cells, names)
        subject = names.get(self._subject)
        public = [name for name in dir(subject) if not name.startswith("_")]
        return [name for name in public if not callable(getattr(type(subject), name, None))]

    def _difference(self, steps: Sequence[Step]) -> list[Attempt] | None:
        attempts = until_wrong(self._answered(steps), self._cells, is_watched=False)
        return attempts if attempts and not attempts[-1].is_right else None

    def _answered(self, steps: Sequence[Step]) -> list[Step]:
        """The steps, each expecting what it did on the model."""
        names, answered = dict(self._cells.names), []
        with classes_kept(self._cells.names):
            attempt(self._answer, self._cells, names, is_watched=False)
            for step in steps:
                made = attempt(step, self._cells, names, is_watched=False)
                if made.error and not made.is_right:
                    step = replace(step, expected=f"raises {type(made.error).__name__}")
                elif step.expected == ASKS_THE_MODEL:
                    step = replace(step, expected=made.got)
                answered.append(step)
                if made.error and len(answered) <= len(self._begin):  # so there is no object
                    break
        return answered

    def _shortened(self, steps: list[Step]) -> list[Step]:
        """Leave out each call without which the last one still differs."""
        if self._cells.sandbox.stall:  # every try would wait for the endless loop again
            return steps
        for position in reversed(range(len(self._begin), len(steps) - 1)):
            shorter = steps[:position] + steps[position + 1 :]
            if len(self._difference(shorter) or []) == len(shorter):
                steps = shorter
        return steps

    def _explained(self, steps: Sequence[Step]) -> list[Attempt] | None:
        """The last step gets the hints of the calls that are left, or else of the beginning."""
        of_calls = {call.hint for call in self._calls}
        hints = [step.hint for step in steps if step.hint in of_calls]
        hint = " ".join(dict.fromkeys(hints or [step.hint for step in steps])).strip()
        *earlier, last = self._answered(steps)
        attempts = until_wrong([*earlier, replace(last, hint=hint)], self._cells)
        if attempts[-1].is_right:
            raise CellError("Your code gives different results for the same calls. It should not.")
        return attempts


def _with_each_value(steps: Sequence[Step], values: Mapping[str, Any]) -> Iterator[list[Step]]:
    """The steps, once for each choice of values for their `$names`."""
    keys = sorted({key for step in steps for key in re.findall(r"\$(\w+)", step.source)})
    for choice in product(*(values[key] for key in keys)):
        chosen = dict(zip(keys, choice, strict=True))
        yield [replace(step, source=Template(step.source).substitute(chosen)) for step in steps]
