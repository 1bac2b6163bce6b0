"""A thread that stops a check which runs away.

It first raises an exception in the check. If that is swallowed, or cannot arrive, it hands over
to `give_up`, which ends the process; the supervisor then resumes at the next check.
"""

import _thread
import ctypes
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from pathlib import Path
from sys import _current_frames
from time import sleep
from types import FrameType

from .. import limits
from ..checks.failure import Frame
from ..checks.signals import AskedForInput, Interrupted
from ..engine.surroundings import Surroundings
from .job import History, Reason, Stall
from .system import System

GRACE_TICKS, GRACE_CPU_SECONDS = 4, 0.03  # for the exception to end the check
# For each tick. Where the clock is the process's, the watchdog moves it too.
IDLE_CPU_SECONDS = 0.002
GROWING_BYTES = 32 * 2**20  # an endless loop that has also gained this much is a growing list
_raise_in_thread = ctypes.pythonapi.PyThreadState_SetAsyncExc


@dataclass
class _Watch:
    seconds: float
    cpu_at_start: float
    memory_at_start: int
    overgrown_at_start: set[Path]  # an earlier check's doing
    cpu_when_busy: float = 0
    cpu_at_interrupt: float = 0
    idle_ticks: int = 0
    ticks_since_interrupt: int = 0
    # The student's calls now under way, each with the processor time at which it was first seen.
    since: dict[FrameType, float] = field(default_factory=dict)


class Watchdog:
    def __init__(
        self,
        system: System,
        files: Container[str],
        surroundings: Surroundings,
        history: History,
        give_up: Callable[[Stall], None],
    ) -> None:
        self.stall: Stall | None = None
        self._system = system
        self._files = files
        self._surroundings = surroundings
        self._history = history
        self._give_up = give_up
        self._main = _thread.get_ident()
        self._cpu = system.cpu_clock()
        self._lock = _thread.allocate_lock()
        self._watch: _Watch | None = None
        self._put_off_freeze()
        _thread.start_new_thread(self._patrol, ())

    def arm(self, seconds: float) -> None:
        self.stall = None
        self._watch = _Watch(
            seconds, self._cpu(), self._system.memory(), self._system.overgrown_files()
        )

    def disarm(self) -> None:
        with self._lock:
            self._watch = None
            if self.stall:
                _raise_in_thread(ctypes.c_ulong(self._main), None)  # in case it has yet to arrive

    def _put_off_freeze(self) -> None:
        repeat = self._history.has_frozen
        self._system.die_after(
            limits.REPEAT_FROZEN_CPU_SECONDS if repeat else limits.FROZEN_CPU_SECONDS
        )

    def _patrol(self) -> None:
        while True:
            sleep(limits.TICK_SECONDS)
            self._put_off_freeze()
            with self._lock:
                if self._watch:
                    try:
                        self._inspect(self._watch)
                    except MemoryError:
                        continue

    def _inspect(self, watch: _Watch) -> None:
        cpu = self._cpu()
        if self.stall:
            watch.ticks_since_interrupt += 1
            has_run_on = cpu - watch.cpu_at_interrupt > GRACE_CPU_SECONDS
            if watch.ticks_since_interrupt > (GRACE_TICKS if has_run_on else limits.WAITING_TICKS):
                self._give_up(self.stall)
            return
        watch.idle_ticks += 1
        allowance = IDLE_CPU_SECONDS * (watch.idle_ticks + 10)
        if cpu - watch.cpu_when_busy > allowance or not self._system.is_waiting():
            watch.idle_ticks, watch.cpu_when_busy = 0, cpu
        frames = _stack(_current_frames()[self._main])
        theirs = [frame for frame in frames if frame.f_code.co_filename in self._files]
        watch.since = {frame: watch.since.get(frame, cpu) for frame in theirs}
        verdict = self._judge(watch, cpu)
        if verdict is None:
            return
        reason, culprit = verdict
        watch.cpu_at_interrupt = cpu
        self.stall = Stall(
            reason, [_place(f) for f in frames], _place(culprit) if culprit else None
        )
        importing = any(frame.f_code.co_name == "<module>" for frame in theirs)
        if importing or reason == "waiting":
            self._give_up(self.stall)
        _raise_in_thread(ctypes.c_ulong(self._main), ctypes.py_object(Interrupted))

    def _judge(self, watch: _Watch, cpu: float) -> tuple[Reason, FrameType | None] | None:
        used = cpu - watch.cpu_at_start
        grown = self._system.memory() - watch.memory_at_start
        for frame, since in watch.since.items():
            known = self._history.runaways.get((frame.f_code.co_filename, frame.f_code.co_name))
            if known == "waiting":
                if watch.idle_ticks > limits.REPEAT_WAITING_TICKS:
                    return known, frame
            elif (
                known
                and cpu - since > limits.REPEAT_CPU_SECONDS * watch.seconds / limits.CPU_SECONDS
            ):
                return known, frame
        reason: Reason
        if grown > limits.MEMORY_BYTES:
            reason = "memory"
        elif self._system.overgrown_files() - watch.overgrown_at_start:
            reason = "file"
        elif used > watch.seconds:
            reason = "memory" if grown > GROWING_BYTES else "loop"
        elif watch.idle_ticks > limits.WAITING_TICKS:
            reason = "waiting"
        elif isinstance(self._surroundings.tripped, AskedForInput) and used > 0.1:
            reason = "input"
        else:
            return None
        lasting = [frame for frame, since in watch.since.items() if cpu - since >= used / 2]
        innermost = list(watch.since) if reason == "waiting" else lasting or list(watch.since)
        return reason, innermost[-1] if innermost else None


def _stack(frame: FrameType | None) -> list[FrameType]:
    frames = []
    while frame:
        frames.append(frame)
        frame = frame.f_back
    # Runaway recursion under a raised limit is millions deep; both ends tell enough.
    return (frames if len(frames) < 400 else frames[:200] + frames[-200:])[::-1]


def _place(frame: FrameType) -> Frame:
    return Frame(frame.f_code.co_filename, frame.f_lineno or 1, frame.f_code.co_name)
