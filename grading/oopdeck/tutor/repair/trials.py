"""Runs an edit, and says how much good it does."""

from difflib import SequenceMatcher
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
    failing: tuple[str, ...] = ()  # of the task's checks
    broken: int = 0  # of those, how many passed without the edit
    reached: int = 0  # expectations of the check in hand
    nearness: float | None = None  # to what that check expects, if it gets a new wrong value


class Trials:
    def __init__(self, lab: Lab, evidence: Evidence) -> None:
        self._lab, self._check = lab, evidence.check.id
        self._source = evidence.own[0]
        self.failed = lab.failed(evidence.check.task)  # as the code stands

    @cached_property
    def _unedited(self) -> tuple[BaseException | None, int]:
        return self._lab.run_with(Edit(self._source, 0, 0, ""), self._check)

    def run(self, edit: Edit, may_go_further: bool = False) -> Trial:
        """`may_go_further` says whether an edit is of interest even if the check still fails."""
        error, reached = self._lab.run_with(edit, self._check)
        is_wrong_value = isinstance(error, Mismatch)
        if error and not (may_go_further and is_wrong_value and reached > self._unedited[1]):
            if not isinstance(error, Mismatch) or str(error) == str(self._unedited[0]):
                return Trial(Effect.NONE)
            return Trial(Effect.NONE, nearness=_nearness(error))
        failing = self._lab.failing_with(edit, self._check)
        if failing is None or (not error and self._check in failing):
            return Trial(Effect.NONE)
        effect = Effect.FURTHER if error else Effect.CHECK if failing else Effect.TASK
        return Trial(effect, tuple(failing), len(set(failing) - self.failed), reached)

    def passes(self, edit: Edit, check: str) -> bool:
        return not self._lab.run_with(edit, check)[0]

    def mends(self, edit: Edit, check: str = "") -> bool:
        """Whether the whole task of this check, or of the one in hand, passes."""
        check = check or self._check
        return self.passes(edit, check) and self._lab.failing_with(edit, check) == []


def _nearness(error: Mismatch) -> float:
    """From 0 to 1."""
    got, expected = error.got, error.expected
    if type(got) is int and type(expected) is int:
        return 1 / (1 + abs(got - expected))
    texts = (str(text)[:300].strip("[]()") for text in (error.got_text, error.expected_text))
    one, other = (text.split(", ") for text in texts)
    return SequenceMatcher(None, one, other).ratio()
