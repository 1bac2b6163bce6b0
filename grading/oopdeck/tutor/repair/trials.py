"""Runs an edit, and says how much good it does."""

from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from ...checks.signals import Mismatch
from ..evidence import Evidence
from ..lab import Edit, Lab


class Effect(IntEnum):
    NONE = 0
    FURTHER = 1  # the check meets more of its expectations before it fails
    CHECK = 2  # the check passes, and another of its task fails
    TASK = 3


class Trial(NamedTuple):
    effect: Effect
    failing: int = 0  # of the task's checks
    broken: int = 0  # of those, how many passed without the edit
    reached: int = 0  # expectations of the check in hand


class Trials:
    def __init__(self, lab: Lab, evidence: Evidence) -> None:
        self._lab, self._check = lab, evidence.check.id
        self._source = evidence.own[0]
        self.failed = lab.failed(evidence.check.task)  # as the code stands

    @cached_property
    def _reached(self) -> int:
        return self._lab.run_with(Edit(self._source, 0, 0, ""), self._check)[1]

    def run(self, edit: Edit, may_go_further: bool) -> Trial:
        """`may_go_further` says whether an edit is of interest even if the check still fails."""
        error, reached = self._lab.run_with(edit, self._check)
        is_further = may_go_further and isinstance(error, Mismatch) and reached > self._reached
        if error and not is_further:
            return Trial(Effect.NONE)
        failing = self._lab.failing_with(edit, self._check)
        if failing is None or (not error and self._check in failing):
            return Trial(Effect.NONE)
        effect = Effect.FURTHER if error else Effect.CHECK if failing else Effect.TASK
        return Trial(effect, len(failing), len(set(failing) - self.failed), reached)

    def mends(self, edit: Edit, check: str = "") -> bool:
        """Whether the whole task of this check, or of the one in hand, passes."""
        check = check or self._check
        return not self._lab.run_with(edit, check)[0] and self._lab.failing_with(edit, check) == []
