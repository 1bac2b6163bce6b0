import time


class Timer:
    """Counts down to a deadline."""

    def __init__(self, seconds, clock=time.monotonic):
        self._now = clock
        self._deadline = clock() + seconds

    @property
    def remaining(self):
        return max(0, self._deadline - self._now())

    @property
    def expired(self):
        return self._now() > self._deadline
