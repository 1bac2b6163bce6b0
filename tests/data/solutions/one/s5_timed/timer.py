import time


class Timer:
    def __init__(self, seconds, clock=time.monotonic):
        self.seconds = seconds
        self.clock = clock
        self.start = clock()

    @property
    def remaining(self):
        left = self.seconds - (self.clock() - self.start)
        if left < 0:
            return 0
        return left

    @property
    def expired(self):
        return self.clock() - self.start > self.seconds
