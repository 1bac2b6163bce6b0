import time


class Timer:
    def __init__(self, seconds, clock=time.monotonic):
        self.__seconds = seconds
        self.__clock = clock
        self.__startTime = clock()

    def __getElapsed(self):
        return self.__clock() - self.__startTime

    @property
    def remaining(self):
        timeLeft = self.__seconds - self.__getElapsed()
        if timeLeft < 0:
            timeLeft = 0
        return timeLeft

    @property
    def expired(self):
        return self.__getElapsed() > self.__seconds
