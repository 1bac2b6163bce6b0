"""Decides, for any watchdog, whether a run has gone on too long, and which call is to blame."""

from types import FrameType

from ... import limits
from .guard import Guard, stack_of


class Stopwatch:
    """Times one run, and each of the student's calls in it, from looks at its stack."""

    def __init__(self, guard: Guard, now: float) -> None:
        self.calls: dict[FrameType, float] = {}  # under way, each with when it was first seen
        self._guard = guard
        self._began = self._now = now

    def look(self, innermost: FrameType, now: float, is_excused: bool = False) -> None:
        """If `is_excused`, the time since the last look is charged to no call."""
        excused = now - self._now if is_excused else 0
        theirs = [f for f in stack_of(innermost) if f.f_code.co_filename in self._guard.files]
        self.calls = {frame: min(self.calls.get(frame, now) + excused, now) for frame in theirs}
        self._now = now

    @property
    def culprit(self) -> FrameType | None:
        """The innermost call that has lasted for half of the run, or else the innermost."""
        middle = (self._began + self._now) / 2
        lasting = [frame for frame, since in self.calls.items() if since <= middle]
        return next(reversed(lasting or self.calls), None)

    @property
    def share_of_the_call(self) -> float:
        """How much of its allowance the culprit has used."""
        culprit = self.culprit
        if culprit is None:
            return 0
        allowed = self._guard.allowed_seconds(culprit.f_code.co_filename, culprit.f_code.co_name)
        return (self._now - self.calls[culprit]) / allowed

    @property
    def share_of_the_run(self) -> float:
        seconds = self._guard.seconds or limits.CPU_SECONDS
        return (self._now - self._began) / (seconds * limits.COUNTING_ALLOWANCE)
