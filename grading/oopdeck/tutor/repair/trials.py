"""Runs an edit, and says how much good it does."""

from difflib import SequenceMatcher
from enum import IntEnum
from functools import cached_property
from time import process_time
from typing import NamedTuple

from ...analysis import syntax
from ...checks.signals import Endless, Mismatch
from ..evidence import Evidence
from ..inputs import Comparison, Inputs
from ..lab import Edit, Lab

# An edit may make a list double on each pass, and to stop that takes as long as a whole search.
LONG_SECONDS, MOST_RUNAWAYS = 0.1, 2


class Effect(IntEnum):
    NONE = 0
    FURTHER = 1  # the check meets more of its expectations before it fails
    CHECK = 2  # the check passes, and another of its task fails
    TASK = 3


class Trial(NamedTuple):
    effect: Effect
    failing: tuple[str, ...] = ()  # of the task's checks
    broken: int = 0  # of those, how many passed without the edit
    reached: int = 0  # expectations of the check in hand
    inputs: Comparison = Comparison()
    is_complete: bool = False  # it passes the task, or all that the task asks of one function
    nearness: float | None = None  # to what that check expects, if it gets a new wrong value


class Trials:
    def __init__(self, lab: Lab, evidence: Evidence) -> None:
        self._lab, self._check = lab, evidence.check.id
        self._source = evidence.own[0]
        self.failed = lab.failed(evidence.check.task)  # as the code stands
        self._is_quick = not (evidence.failure.timed_out or evidence.check.seconds)
        self._runaways = 0

    @cached_property
    def _unedited(self) -> tuple[BaseException | None, int]:
        return self._lab.run_with(Edit(self._source, 0, 0, ""), self._check)

    def _run(self, edit: Edit, check: str) -> tuple[BaseException | None, int]:
        if self._runaways >= MOST_RUNAWAYS:
            return TimeoutError("Too many edits have run away."), 0
        began = process_time()
        error, reached = self._lab.run_with(edit, check)
        if isinstance(error, MemoryError | Endless) and self._is_quick:
            self._runaways += process_time() - began > LONG_SECONDS
        return error, reached

    def run(self, edit: Edit, inputs: Inputs, may_go_further: bool = False) -> Trial:
        """`may_go_further` says whether an edit is of interest even if the check still fails."""
        error, reached = self._run(edit, self._check)
        if error and not (may_go_further and self._is_further(edit, error, reached, inputs)):
            if not isinstance(error, Mismatch) or str(error) == str(self._unedited[0]):
                return Trial(Effect.NONE)
            return Trial(Effect.NONE, nearness=nearness(error))
        if not error and inputs.opposite and not self.passes(edit, inputs.opposite):
            return Trial(Effect.NONE)  # very many edits only make the answer always the same
        compared = inputs.compare(edit)
        if compared.spoilt and not compared.is_progress and not error:
            # An accident by itself, which spares the running of the other checks.
            return Trial(Effect.CHECK, compared.checks, compared.spoilt, reached, compared)
        failing = self._lab.failing_with(edit, self._check)
        if (failing is None or set(failing) - self.failed) and self._is_right(
            edit, inputs, compared
        ):
            failing = sorted(self.failed - inputs.checks.keys()) or None
        if failing is None or (not error and self._check in failing):
            return Trial(Effect.NONE)
        effect = Effect.FURTHER if error else Effect.CHECK if failing else Effect.TASK
        broken = len(set(failing) - self.failed)
        is_complete = not failing
        if failing and not broken and (inputs.rows or len(inputs.checks) > 1):
            is_complete = not inputs.checks.keys() & failing
        return Trial(effect, tuple(failing), broken, reached, compared, is_complete)

    def _is_further(self, edit: Edit, error: BaseException, reached: int, inputs: Inputs) -> bool:
        before, reached_before = self._unedited
        if isinstance(error, Mismatch):
            return reached > reached_before
        edited = syntax.function_at(edit.source, edit.lines[0])
        for frame, _ in self._lab.code.student_frames(error)[-1:]:
            if edited and frame.f_code.co_name == edited.node.name:
                return False  # it may be the edit itself that has failed
        # It has met the expectation that failed, and then run into another fault.
        return not inputs.call and isinstance(before, Mismatch) and reached >= reached_before

    def _is_right(self, edit: Edit, inputs: Inputs, compared: Comparison) -> bool:
        """Once a function is right, a faulty one that calls it may fail checks that it passed."""
        call = inputs.call
        if not call or not inputs.rows or compared.wrong or edit.source != call.tree.source:
            return False
        start, end = call.tree.span(call.function)
        is_inside = start <= edit.start and edit.end <= end + 1
        return is_inside and all(self.passes(edit, check) for check in inputs.checks)

    def effect_of(self, edit: Edit) -> Effect:
        """Of an edit that is known to help."""
        failing = self._lab.failing_with(edit, self._check)
        if self._check in (failing or []) or (
            failing is None and not self.passes(edit, self._check)
        ):
            return Effect.FURTHER
        return Effect.TASK if failing == [] else Effect.CHECK

    def passes(self, edit: Edit, check: str) -> bool:
        return not self._run(edit, check)[0]

    def mends(self, edit: Edit, check: str = "") -> bool:
        """Whether the whole task of this check, or of the one in hand, passes."""
        check = check or self._check
        return self.passes(edit, check) and self._lab.failing_with(edit, check) == []


def nearness(error: Mismatch) -> float:
    """From 0 to 1."""
    return nearness_of(error.got, error.expected, (error.got_text, error.expected_text))


def nearness_of(got: object, expected: object, shown: tuple[object, ...] = ()) -> float:
    """Values that are not plain must come with the texts that show them."""
    if type(got) is int and type(expected) is int:
        return 1 / (1 + abs(got - expected))
    texts = (str(text)[:300].strip("[]()") for text in shown or (got, expected))
    one, other = (text.split(", ") for text in texts)
    return SequenceMatcher(None, one, other).ratio()
