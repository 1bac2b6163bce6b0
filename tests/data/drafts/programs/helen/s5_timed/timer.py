"""A countdown."""

import time
from collections.abc import Callable


class Timer:
    def __init__(self, seconds, clock=time.monotonic):
        self.allowed = seconds
        self.clock = clock
        self.set_off = self.clock()

    @property
    def remaining(self):
        used = self.clock() - self.set_off
        return max(0, self.allowed - used)

    @property
    def expired(self):
        taken = self.clock() - self.set_off
        return taken > self.allowed
