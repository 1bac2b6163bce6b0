"""A countdown."""

import time
from collections.abc import Callable


class Timer:
    def __init__(self, seconds, clock=time.monotonic):
        self._clock = clock
        self._limit = seconds
        self._startTime = clock()

    def timeGone(self):
        return self._clock() - self._startTime

    @property
    def remaining(self):
        if self.timeGone() > self._limit:
            return 0
        return self._limit - self.timeGone()

    @property
    def expired(self):
        return self.timeGone() > self._limit
