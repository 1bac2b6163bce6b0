"""A countdown."""

from collections.abc import Callable
from time import monotonic


class Timer:
    def __init__(self, seconds: float, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._deadline = clock() + seconds

    @property
    def remaining(self) -> float:
        return max(0.0, self._deadline - self._clock())

    @property
    def expired(self) -> bool:
        return self._clock() > self._deadline
