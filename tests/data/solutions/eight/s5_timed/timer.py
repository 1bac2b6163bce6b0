from time import monotonic


class Timer:
    def __init__(self, seconds, clock=monotonic):
        self._now = clock
        self._end = clock() + seconds

    @property
    def remaining(self):
        return max(0, self._end - self._now())

    @property
    def expired(self):
        return self._now() > self._end
