import time


class Timer:
    def __init__(self, seconds, clock=time.monotonic):
        self.seconds = seconds
        self.clock = clock
        self.start_time = clock()

    def time_passed(self):
        return self.clock() - self.start_time

    @property
    def remaining(self):
        left = self.seconds - self.time_passed()
        if left < 0:
            left = 0
        return left

    @property
    def expired(self):
        return self.time_passed() > self.seconds
