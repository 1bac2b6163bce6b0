import time


class Timer:
    def __init__(self, seconds, clock=time.monotonic):
        self._limit = seconds
        self._now = clock
        self._startTime = self._now()

    def _elapsed(self):
        return self._now() - self._startTime

    @property
    def expired(self):
        if self._elapsed() > self._limit:
            return True
        return False

    @property
    def remaining(self):
        if self.expired:
            return 0
        return max(self._limit - self._elapsed(), 0)
