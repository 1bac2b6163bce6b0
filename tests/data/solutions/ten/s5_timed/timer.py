"""A countdown."""

import time


class Timer:
    def __init__(self, seconds, clock=time.monotonic):
        self._clock = clock
        self._deadline = clock() + seconds

    @property
    def remaining(self):
        return max(0, self._deadline - self._clock())

    @property
    def expired(self):
        return self._clock() > self._deadline
