import time


class Timer:
    def __init__(self, seconds, clock=time.monotonic):
        self.clock = clock
        self.end = clock() + seconds

    @property
    def remaining(self):
        left = self.end - self.clock()
        if left < 0:
            left = 0
        return left

    @property
    def expired(self):
        over = False
        if self.clock() > self.end:
            over = True
        return over
