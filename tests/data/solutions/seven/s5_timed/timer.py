import time


class Timer:
    def __init__(self, seconds, clock=time.monotonic):
        self.seconds = seconds
        self.clock = clock
        self.start_time = clock()

    def time_passed(self):
        time_now = self.clock()
        return time_now - self.start_time

    @property
    def remaining(self):
        time_left = self.seconds - self.time_passed()
        if time_left < 0:
            time_left = 0
        return time_left

    @property
    def expired(self):
        if self.time_passed() > self.seconds:
            return True
        else:
            return False
