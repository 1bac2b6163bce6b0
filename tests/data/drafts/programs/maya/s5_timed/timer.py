"""A countdown."""

import time
from collections.abc import Callable


class Timer:
    def __init__(self, seconds, clock=time.monotonic):
        self.seconds = seconds
        self.clock = clock
        self.began = clock()

    @property
    def remaining(self):
        return max(0, self.seconds - (self.clock() - self.began))

    @property
    def expired(self):
        return self.clock() - self.began > self.seconds
