"""A countdown."""

import time
from collections.abc import Callable


class Timer:
    def __init__(self, seconds, clock=time.monotonic):
        self.total = seconds
        self.tick = clock
        self.zero = clock()

    def diff(self):
        return self.total - (self.tick() - self.zero)

    @property
    def remaining(self):
        d = self.diff()
        return d if d > 0 else 0

    @property
    def expired(self):
        return self.diff() < 0
