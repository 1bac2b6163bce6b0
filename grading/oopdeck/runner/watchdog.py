"""The backstop: a thread that stops a check which runs away where no step is counted.

It first raises an exception in the check. If that is swallowed, or cannot arrive, it hands over
to `give_up`, which ends the process; the supervisor then resumes at the next check.
"""

import ctypes
from _thread import allocate_lock, get_ident, start_new_thread
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from sys import _current_frames
from time import process_time, sleep, thread_time
from types import FrameType

from .. import limits
from ..checks.signals import Interrupted
from ..engine.history import History, Reason, Stall
from ..engine.sandbox.guard import GROWING_BYTES, Guard
from ..engine.sandbox.stopwatch import Stopwatch
from .system.portable import System, is_housekeeping

GRACE_TICKS, GRACE_CPU_SECONDS = 4, 0.03  # for the exception to end the check
IDLE_CPU_SECONDS = 0.04  # more than the error of the coarsest clock, which is Windows'
# So that a loop which the engine counts is stopped by the engine, as it is on every other host.
LATER_THAN_THE_ENGINE = 1.25
TICKS_BETWEEN_ROUNDS = 3
_raise_in_thread = ctypes.pythonapi.PyThreadState_SetAsyncExc


@dataclass
class _Watch:
    """It begins at the first tick, which most checks do not last until."""

    stopwatch: Stopwatch
    memory_at_start: int
    overgrown_at_start: set[Path]  # an earlier check's doing
    cpu_when_busy: float = 0
    cpu_at_interrupt: float = 0
    idle_ticks: int = 0
    place: object = None  # the instruction that the check was at
    ticks_since_interrupt: int = 0
    stall: Stall | None = None


def _cpu_of_the_check() -> float:
    """That of every thread but the watchdog's, which is the caller."""
    return process_time() - thread_time()


class Watchdog:
    def __init__(self, system: System, guard: Guard, give_up: Callable[[Stall], None]) -> None:
        self._system = system
        self._guard = guard
        self._give_up = give_up
        self._main = get_ident()
        self._lock = allocate_lock()
        self._is_armed = False
        self._watch: _Watch | None = None
        start_new_thread(self._patrol, ())  # of which `threading` tells the student's code nothing

    def arm(self) -> None:
        self.disarm()
        self._is_armed = True

    def disarm(self) -> None:
        with self._lock:
            watch, self._watch, self._is_armed = self._watch, None, False
        if watch and watch.stall:
            # The exception may have yet to arrive. Cancelling it would leave Python 3.11 spinning
            # under a tracer, so it is sent again and caught here.
            with suppress(Interrupted):
                _raise_in_thread(ctypes.c_ulong(self._main), ctypes.py_object(Interrupted))
                while True:
                    sleep(0)

    def put_off_freeze(self, history: History) -> None:
        repeat = history.has_frozen or history.is_out_of_time
        self._system.die_after(
            limits.REPEAT_FROZEN_CPU_SECONDS if repeat else limits.FROZEN_CPU_SECONDS
        )

    def _patrol(self) -> None:
        while True:
            try:
                self.put_off_freeze(self._guard.history)
                if self._system.is_orphaned():
                    self._system.leave()
                for _ in range(TICKS_BETWEEN_ROUNDS):
                    sleep(limits.TICK_SECONDS)
                    with self._lock:
                        if self._is_armed:
                            self._inspect()
            except MemoryError:
                continue

    def _inspect(self) -> None:
        cpu, guard = _cpu_of_the_check(), self._guard
        if self._watch is None:
            memory, overgrown = self._system.memory(), self._system.overgrown_files()
            self._watch = _Watch(Stopwatch(guard, cpu), memory, overgrown, cpu)
            return
        watch = self._watch
        if watch.stall:
            watch.ticks_since_interrupt += 1
            has_run_on = cpu - watch.cpu_at_interrupt > GRACE_CPU_SECONDS
            if watch.ticks_since_interrupt > (GRACE_TICKS if has_run_on else limits.WAITING_TICKS):
                self._give_up(watch.stall)
            return
        watch.idle_ticks += 1
        frames = _current_frames()
        innermost = frames.get(guard.clock.thread_id or 0) or frames[self._main]
        place = id(innermost), innermost.f_lasti
        has_moved = place != watch.place or cpu - watch.cpu_when_busy > IDLE_CPU_SECONDS
        if has_moved or not self._system.is_waiting():
            watch.idle_ticks, watch.cpu_when_busy, watch.place = 0, cpu, place
        watch.stopwatch.look(innermost, cpu, is_excused=is_housekeeping(innermost))
        if verdict := self._judge(watch):
            reason, culprit = verdict
            watch.cpu_at_interrupt = cpu
            watch.stall = guard.note_stall(reason, innermost, culprit)
            if reason == "waiting":
                self._give_up(watch.stall)
            guard.learn(was_counted=False)
            _raise_in_thread(ctypes.c_ulong(self._main), ctypes.py_object(Interrupted))

    def _judge(self, watch: _Watch) -> tuple[Reason, FrameType | None] | None:
        history, stopwatch = self._guard.history, watch.stopwatch
        culprit, grown = stopwatch.culprit, self._system.memory() - watch.memory_at_start
        place = (culprit.f_code.co_filename, culprit.f_code.co_name) if culprit else ("", "")
        if grown > limits.MEMORY_BYTES * LATER_THAN_THE_ENGINE:
            return "memory", culprit
        if self._system.overgrown_files() - watch.overgrown_at_start:
            return "file", culprit
        if max(stopwatch.share_of_the_call, stopwatch.share_of_the_run) > LATER_THAN_THE_ENGINE:
            reason: Reason = "memory" if grown > GROWING_BYTES else "loop"
            return history.runaway(*place) or reason, culprit
        # Only a function that has really waited before is given less time.
        share = history.share(*place) if history.runaway(*place) == "waiting" else 1
        if watch.idle_ticks > max(limits.WAITING_TICKS * share, limits.LEAST_WAITING_TICKS):
            return "waiting", next(reversed(stopwatch.calls), None)
        return None
