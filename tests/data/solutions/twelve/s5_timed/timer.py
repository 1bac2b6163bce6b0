"""A countdown."""

import time


class Timer:
    def __init__(self, seconds: float, clock=time.monotonic):
        self._now = clock
        self._deadline = self._now() + seconds

    @property
    def remaining(self) -> float:
        return max(0.0, self._deadline - self._now())

    @property
    def expired(self) -> bool:
        return self._now() > self._deadline
