"""A thread that stops a check which runs away.

It first raises an exception in the check. If that is swallowed, or cannot arrive, it hands over
to `give_up`, which ends the process; the supervisor then resumes at the next check.
"""

import _thread
import ctypes
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from sys import _current_frames
from time import sleep
from types import FrameType

from ..checks.failure import Frame
from ..checks.signals import AskedForInput, Interrupted
from ..checks.surroundings import Surroundings
from . import limits
from .job import History, Reason, Stall
from .system import System

GRACE_TICKS = 6
GROWING_BYTES = 32 * 2**20  # an endless loop that has also gained this much is a growing list
_raise_in_thread = ctypes.pythonapi.PyThreadState_SetAsyncExc


@dataclass
class _Watch:
    seconds: float
    cpu_at_start: float
    memory_at_start: int
    cpu_before: float = 0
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
        self._watch = _Watch(seconds, self._cpu(), self._system.memory())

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
        if self.stall:
            watch.ticks_since_interrupt += 1
            is_stuck = watch.ticks_since_interrupt > GRACE_TICKS
            if is_stuck and (self._cpu() - watch.cpu_before > 0.03 or self._is_idle(watch)):
                self._give_up(self.stall)
            return
        cpu = self._cpu()
        watch.idle_ticks = watch.idle_ticks + 1 if self._is_idle(watch) else 0
        watch.cpu_before = cpu
        frames = _stack(_current_frames()[self._main])
        theirs = [frame for frame in frames if frame.f_code.co_filename in self._files]
        watch.since = {frame: watch.since.get(frame, cpu) for frame in theirs}
        verdict = self._judge(watch, cpu)
        if verdict is None:
            return
        reason, culprit = verdict
        self.stall = Stall(
            reason, [_place(f) for f in frames], _place(culprit) if culprit else None
        )
        importing = any(frame.f_code.co_name == "<module>" for frame in theirs)
        if importing or reason == "waiting":
            self._give_up(self.stall)
        _raise_in_thread(ctypes.c_ulong(self._main), ctypes.py_object(Interrupted))

    def _is_idle(self, watch: _Watch) -> bool:
        return self._cpu() - watch.cpu_before < 1e-4 and self._system.is_waiting()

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
