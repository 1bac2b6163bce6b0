"""The backstop: a thread that stops a check which runs away where no step is counted.

It first raises an exception in the check. If that is swallowed, or cannot arrive, it hands over
to `give_up`, which ends the process; the supervisor then resumes at the next check.
"""

import ctypes
from _thread import allocate_lock, get_ident, start_new_thread
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from sys import _current_frames
from time import process_time, sleep, thread_time
from types import FrameType

from .. import limits
from ..checks.signals import Interrupted
from ..engine.history import History, Reason, Stall
from ..engine.sandbox.guard import GROWING_BYTES, Guard, stack_of
from .system import System
from .system.portable import is_housekeeping

GRACE_TICKS, GRACE_CPU_SECONDS = 4, 0.03  # for the exception to end the check
IDLE_CPU_SECONDS = 0.04  # more than the error of the coarsest clock, which is Windows'
# So that a loop which the engine counts is stopped by the engine, as it is on every other host.
LATER_THAN_THE_ENGINE = 1.25
TICKS_BETWEEN_ROUNDS = 3
_raise_in_thread = ctypes.pythonapi.PyThreadState_SetAsyncExc


@dataclass
class _Watch:
    """It begins at the first tick, which most checks do not last until."""

    cpu_at_start: float
    memory_at_start: int
    overgrown_at_start: set[Path]  # an earlier check's doing
    cpu_when_busy: float = 0
    cpu_at_last_tick: float = 0
    cpu_at_interrupt: float = 0
    idle_ticks: int = 0
    place: object = None  # the instruction that the check was at
    ticks_since_interrupt: int = 0
    stall: Stall | None = None
    # The student's calls now under way, each with the processor time at which it was first seen.
    since: dict[FrameType, float] = field(default_factory=dict)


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
            self._watch = _Watch(cpu, self._system.memory(), self._system.overgrown_files(), cpu)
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
        theirs = [frame for frame in stack_of(innermost) if frame.f_code.co_filename in guard.files]
        excused = cpu - watch.cpu_at_last_tick if is_housekeeping(innermost) else 0
        watch.since = {frame: min(watch.since.get(frame, cpu) + excused, cpu) for frame in theirs}
        watch.cpu_at_last_tick = cpu
        if verdict := self._judge(watch, cpu):
            reason, culprit = verdict
            watch.cpu_at_interrupt = cpu
            watch.stall = guard.note_stall(reason, innermost, culprit)
            if reason == "waiting":
                self._give_up(watch.stall)
            guard.learn(was_counted=False)
            _raise_in_thread(ctypes.c_ulong(self._main), ctypes.py_object(Interrupted))

    def _judge(self, watch: _Watch, cpu: float) -> tuple[Reason, FrameType | None] | None:
        guard, frames = self._guard, list(watch.since)
        used, grown = cpu - watch.cpu_at_start, self._system.memory() - watch.memory_at_start
        lasting = [frame for frame in frames if cpu - watch.since[frame] >= used / 2] or frames
        culprit = lasting[-1] if lasting else None
        code = culprit.f_code if culprit else None
        place = (code.co_filename, code.co_name) if code else ("", "")
        whole = (guard.seconds or limits.CPU_SECONDS) * limits.COUNTING_ALLOWANCE
        share = guard.allowed_seconds(*place) / whole if culprit else 1
        is_overdue = culprit and cpu - watch.since[culprit] > whole * share * LATER_THAN_THE_ENGINE
        if grown > limits.MEMORY_BYTES * LATER_THAN_THE_ENGINE:
            return "memory", culprit
        if self._system.overgrown_files() - watch.overgrown_at_start:
            return "file", culprit
        if is_overdue or used > whole * LATER_THAN_THE_ENGINE:
            known = guard.history.runaway(*place)
            return known or ("memory" if grown > GROWING_BYTES else "loop"), culprit
        if "waiting" not in guard.history.runaways.values():
            share = 1  # a busy machine can look like a wait, so only a real one shortens the next
        if watch.idle_ticks > max(limits.WAITING_TICKS * share, limits.LEAST_WAITING_TICKS):
            return "waiting", frames[-1] if frames else None
        return None
