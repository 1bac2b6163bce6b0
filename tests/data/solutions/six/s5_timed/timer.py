from time import monotonic


class Timer(object):
    def __init__(self, seconds, clock=monotonic):
        self._limit = seconds
        self._now = clock
        self._startedAt = self._now()

    def _elapsed(self):
        return self._now() - self._startedAt

    @property
    def expired(self):
        return self._elapsed() > self._limit

    @property
    def remaining(self):
        if self.expired:
            return 0
        return max(self._limit - self._elapsed(), 0)
