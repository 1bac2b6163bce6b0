"""The virtual clock: time that passes only when the student's code waits, and then at once.

While the clock runs, the threads that the code starts take turns. One runs until it waits; the
next that can go on then runs; and when none can, the time jumps to the first deadline. So no wait
takes real time, and a run is the same however busy the machine is.
"""

import sys
from _thread import get_ident
from collections import deque
from collections.abc import Callable
from math import inf
from time import monotonic, sleep, time
from typing import ClassVar, NoReturn, Protocol

SECONDS_FOR_A_READING = 0.00002  # so that no two are equal
MOST_TURNS = 20_000  # that other threads take during one wait of the main thread
LONGEST_SLEEP = 9e9  # as in CPython
EPOCH = time() - monotonic()


def never() -> bool:
    return False


class Task:
    """A thread, and what it is waiting for."""

    def __init__(self) -> None:
        self.is_ready: Callable[[], object] = never
        self.deadline = -inf


class TurnTaking(Protocol):
    def take_turns(self, task: Task) -> None:
        """Let the other tasks run, until it is this one's turn again."""

    def end(self, keep_workers: bool) -> None:
        """End the threads. A worker was started by an import, or has no deadline."""

    def is_ended(self) -> bool:
        """Whether the calling thread has been told to end."""


class Clock:
    _running: ClassVar["Clock | None"] = None

    def __init__(self, deadlock: Callable[[], NoReturn], skipped: Callable[[float], None]) -> None:
        """`deadlock` is called in the main thread when nothing can end its wait."""
        self.readings = 0
        self.now = 0.0  # seconds skipped
        self.is_importing = False
        self.main = self.current = Task()
        self.waiting: deque[Task] = deque()  # all but the current task, the next in turn first
        self.thread_id: int | None = None  # of the current task, while the clock runs
        self.threads: TurnTaking | None = None  # once one has been started
        self.main_waits = 0
        self._deadlock, self._skipped = deadlock, skipped
        self._origin = 0.0
        self._turns = 0
        self._alarm: tuple[float, Callable[[], object]] | None = None
        self._outer: list[Clock | None] = []

    @staticmethod
    def here() -> "Clock | None":
        """The clock that the calling thread goes by, if it is not the real one."""
        clock = Clock._running
        return clock if clock and clock.thread_id == get_ident() else None

    @property
    def is_in_main_thread(self) -> bool:
        return self.current is self.main and _is_main_thread()

    def start(self) -> None:
        """Real time stands still until `stop`. Such spans may be inside each other."""
        if not self._outer:
            self._origin = monotonic()
        self._outer.append(Clock._running)
        Clock._running, self.thread_id = self, get_ident()

    def stop(self) -> None:
        self._alarm = None
        if self.threads:
            self.threads.end(keep_workers=True)
        Clock._running = self._outer.pop()
        self.thread_id = get_ident() if self._outer else None

    def reset(self) -> None:
        """For when none of the code's objects is left that has read the time or has a thread."""
        if self.threads:
            self.threads.end(keep_workers=False)
        self.now = 0.0

    def read(self) -> float:
        """Seconds, as `time.monotonic` gives them."""
        self.readings += 1
        self.now += SECONDS_FOR_A_READING
        return (self._origin if self._outer else monotonic()) + self.now

    def sleep(self, seconds: float) -> None:
        if type(seconds) is not float or not 0 <= seconds < LONGEST_SLEEP:
            _check_length(seconds)
        if self.thread_id == get_ident():
            self.wait(never, seconds)
        elif _is_main_thread():
            self.now += seconds
        elif self.threads and self.threads.is_ended():
            raise SystemExit
        else:
            sleep(seconds)  # a background thread that never slept would hog the processor

    def skip(self, seconds: float) -> None:
        """For a check that moves the time on. A thread that it does so in keeps its turn."""
        if self.current is self.main and seconds > 0:
            self.sleep(seconds)
        else:
            self.now += seconds

    def idle(self, rounds: int) -> None:
        """Let time pass for a loop that seems to be waiting: more, the longer it has gone on."""
        self.sleep(0.001 * 1.25 ** min(rounds, 31))

    def set_alarm(self, seconds: float, ring: Callable[[], object]) -> float:
        """Have the main thread call `ring` in time, or with 0 never. Return what was left."""
        left = max(0.0, self._alarm[0] - self.now) if self._alarm else 0.0
        self._alarm = (self.now + seconds, ring) if seconds else None
        return left

    def wait(self, is_ready: Callable[[], object], seconds: float | None = None) -> bool:
        """Wait until `is_ready()`, for at most `seconds`. Return whether it came true."""
        deadline = inf if seconds is None else self.now + max(seconds, SECONDS_FOR_A_READING)
        while self._alarm and self._alarm[0] <= deadline and self.current is self.main:
            due, ring = self._alarm
            if self._wait_until(is_ready, due):
                return True
            self._alarm = None
            ring()
        return self._wait_until(is_ready, deadline)

    def _wait_until(self, is_ready: Callable[[], object], deadline: float) -> bool:
        task = self.current
        if is_ready():
            return True
        if self.waiting and self.threads:
            if task is self.main:
                self._turns, self.main_waits = 0, self.main_waits + 1
            task.is_ready, task.deadline = is_ready, deadline
            self.threads.take_turns(task)
        elif deadline < inf:
            self._advance_to(deadline)
        if is_ready():
            return True
        if deadline == inf:
            self._deadlock()
        return False

    def next_in_turn(self) -> Task:
        """Take the first task that can go on out of the queue, once enough time has passed."""
        self._turns += 1
        while self._turns <= MOST_TURNS:
            for task in self.waiting:
                if task.deadline <= self.now or task.is_ready():
                    self.waiting.remove(task)
                    return task
            first = min(task.deadline for task in self.waiting)
            if first == inf:
                break
            self._advance_to(first)
        if self.now < self.main.deadline < inf:
            self._advance_to(self.main.deadline)
        self.waiting.remove(self.main)
        return self.main

    def _advance_to(self, moment: float) -> None:
        if moment > self.now:
            self._skipped(moment - self.now)
            self.now = moment


def _check_length(seconds: float) -> None:
    """Raise what `time.sleep` does."""
    if not isinstance(seconds, int | float):
        raise TypeError(f"{type(seconds).__name__!r} object cannot be interpreted as an integer")
    if not 0 <= seconds < LONGEST_SLEEP:
        sleep(seconds if seconds < LONGEST_SLEEP else seconds * inf)


def _is_main_thread() -> bool:
    threading = sys.modules.get("threading")
    return threading is None or threading.current_thread() is threading.main_thread()
