"""Processor time, as the engine reads it. Pyodide has only the wall clock, and is slower.

The tutor gives up when its experiments have lost too much time. With the plain clock, a slow or
busy computer would miss a diagnosis that `oopdeck check` gives.
"""

import time
from collections.abc import Callable

SLOWER_THAN_CPYTHON = 3


class ProcessorClock:
    def __init__(self, wall: Callable[[], float] = time.perf_counter) -> None:
        self.slowdown: Callable[[], float] = lambda: 1
        self._wall = wall
        self._read_at = wall()
        self._seconds = 0.0

    def __call__(self) -> float:
        now = self._wall()
        self._seconds += (now - self._read_at) / self.slowdown()
        self._read_at = now
        return self._seconds


CLOCK = ProcessorClock()


def install() -> None:
    """Before the engine is imported, since it keeps the functions that it finds."""
    vars(time).update(process_time=CLOCK, thread_time=CLOCK)
