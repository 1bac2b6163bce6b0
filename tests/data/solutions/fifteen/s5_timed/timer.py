import time


class Timer:
    def __init__(self, seconds, clock=time.monotonic):
        self.seconds = seconds
        self.clock = clock
        self.start = clock()

    def time_used(self):
        return self.clock() - self.start

    @property
    def remaining(self):
        left = self.seconds - self.time_used()
        if left < 0:
            left = 0
        return left

    @property
    def expired(self):
        return self.time_used() > self.seconds
