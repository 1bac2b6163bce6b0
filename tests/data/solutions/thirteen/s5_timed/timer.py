import time


class Timer:
    def __init__(self, seconds, clock=time.monotonic):
        self._seconds = seconds
        self._clock = clock
        self._started_at = clock()

    def _elapsed(self):
        now = self._clock()
        return now - self._started_at

    @property
    def remaining(self):
        left = self._seconds - self._elapsed()
        return max(0, left)

    @property
    def expired(self):
        used = self._elapsed()
        return used > self._seconds
