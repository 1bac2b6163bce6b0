"""A countdown."""

import time
from collections.abc import Callable


class Timer:
    def __init__(self, seconds, clock=time.monotonic):
        self.c = clock
        self.secs = seconds
        self.t0 = clock()

    @property
    def remaining(self):
        left = self.secs - (self.c() - self.t0)
        if left < 0:
            left = 0
        return left

    @property
    def expired(self):
        return self.c() - self.t0 > self.secs
