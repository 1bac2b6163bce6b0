"""A countdown."""

import time
from collections.abc import Callable


class Timer:
    def __init__(self, seconds, clock=time.monotonic):
        self.now = clock
        self.end = clock() + seconds

    @property
    def remaining(self):
        return max(self.end - self.now(), 0)

    @property
    def expired(self):
        return self.now() > self.end
