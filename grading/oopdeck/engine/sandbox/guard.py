"""Stops a loop that runs away, by counting its steps, and keeps whatever cut a check short."""

import errno
import sys
from collections.abc import Container, Iterator
from copy import copy
from itertools import chain, compress, count, repeat
from time import process_time
from traceback import walk_tb
from types import FrameType, TracebackType
from typing import Any, NoReturn

from ... import limits
from ...checks.failure import Frame
from ...checks.signals import AskedForInput, Endless, Stalled
from ..history import History, Reason, Stall
from .clock import Clock
from .loop_state import largest_collection, state_of
from .monitor import Monitor
from .waits import patch_waits

PACKAGE = "stages"
GROWING_BYTES = 32 * 2**20  # an endless loop that has also gained this much is a growing list
STATES_COMPARED, LONGEST_ROUND = 12, 6
POLLS = 64  # passes of a `while` loop, each with a reading of the clock, that show it to be a wait
DOUBLINGS = 32
ANIMATION_STEPS = 20_000  # for a loop that waits, even in an experiment


class Guard:
    def __init__(self, monitor: Monitor) -> None:
        self.history = History()
        self.files: Container[str] = ()  # the student's
        self.tripped: BaseException | None = None  # kept, since a bare `except:` would swallow it
        self.stall: Stall | None = None
        self.seconds: float | None = None  # None between checks, when nothing is limited
        self.is_experiment = False
        self.step_limit = limits.STEPS  # lower where a check expects a loop
        self.has_used_system = False  # so that a loop may be waiting for something unseen
        self.clock = Clock(lambda: self.stop_here("waiting"), monitor.time_skipped)
        self._monitor = monitor
        patch_waits()

    @property
    def builtins(self) -> dict[str, Any]:
        """The names that counted code calls."""
        return {
            "__steps__": self._steps,
            "__advance__": next,
            "__paced__": compress,
            "__stalled__": self.stop_here,
        }

    def begin(self, seconds: float | None) -> None:
        self.tripped = self.stall = None
        self.seconds = seconds
        if seconds:
            patch_waits()
            self._monitor.begin()

    def allowed_seconds(self, filename: str, function: str) -> float:
        """For one call of a function, or one loop in it."""
        share = self.history.share(filename, function)
        if self.is_experiment:
            share = min(share, limits.EXPERIMENT_SHARE)
        return (self.seconds or limits.CPU_SECONDS) * limits.COUNTING_ALLOWANCE * share

    def trip(self, signal: BaseException) -> NoReturn:
        if self.tripped is None:
            self.tripped = copy(signal).with_traceback(_traceback(sys._getframe(1)))
        raise signal

    def refuse_input(self, *_: object, **__: object) -> NoReturn:
        self.trip(AskedForInput())

    def stop_here(self, reason: Reason) -> NoReturn:
        frame: FrameType | None = sys._getframe(1)
        while frame and frame.f_code.co_filename not in self.files:
            frame = frame.f_back
        self.note_stall(reason, frame or sys._getframe(1), frame)
        raise _signal(reason)

    def note_stall(self, reason: Reason, innermost: FrameType, culprit: FrameType | None) -> Stall:
        stall = Stall(reason, list(map(_place, stack_of(innermost))), culprit and _place(culprit))
        if self.tripped is None:
            self.stall = stall
            self.tripped = _signal(reason).with_traceback(_traceback(culprit or innermost))
        return stall

    def note_error(self, error: BaseException) -> None:
        """Treat as a stall what Python, the system or a check's stand-in has stopped first."""
        if isinstance(error, MemoryError):
            self._note_a_refusal("memory", error)
            self.learn(was_counted=False)
        elif isinstance(error, OSError) and error.errno == errno.EFBIG:
            self._note_a_refusal("file", error)
            self.tripped = _signal("file").with_traceback(error.__traceback__)
        elif isinstance(error, Endless) and not self.is_experiment:
            self._note_endless(error)

    def _note_a_refusal(self, reason: Reason, error: BaseException) -> None:
        stack = [
            Frame(f.f_code.co_filename, n, f.f_code.co_name)
            for f, n in walk_tb(error.__traceback__)
        ]
        theirs = [frame for frame in stack if frame.filename in self.files]
        self.stall = Stall(reason, stack, theirs[-1] if theirs else None)

    def _note_endless(self, error: Endless) -> None:
        for frame, _ in walk_tb(error.__traceback__):
            code = frame.f_code
            if code.co_filename in self.files and "__advance__" in code.co_names:
                self.history.runaways.setdefault(f"{code.co_filename}:{code.co_name}", "loop")

    def learn(self, was_counted: bool) -> None:
        if self.stall and not self.is_experiment and self.stall.reason != "debugger":
            theirs = [frame for frame in self.stall.stack if frame.filename in self.files]
            self.history.learn(Stall(self.stall.reason, theirs, self.stall.culprit), was_counted)

    def _steps(self, kind: str, may_double: bool) -> Iterator[bool]:
        batches = self._batches(kind)
        if may_double and self.seconds:
            batches = chain(self._first_passes(), batches)
        return chain.from_iterable(batches)

    def _first_passes(self) -> Iterator[Iterator[bool]]:
        """A look after each, since Python 3.14 can crash when `s += s` finds no memory."""
        for _ in range(DOUBLINGS):
            frame = sys._getframe(1)
            if largest_collection(frame) > limits.MEMORY_BYTES / 2:
                self.note_stall("memory", frame, frame)
                self.learn(was_counted=True)
                raise _signal("memory")
            yield repeat(True, 1)

    def _batches(self, kind: str) -> Iterator[Iterator[bool]]:
        """One run of one loop. Between batches, which cost no Python, it is looked at."""
        self._stop_if_tripped()
        clock = self.clock
        readings, time_at_start = clock.readings, clock.now
        yield repeat(True, POLLS)
        is_polling = clock.readings - readings >= POLLS or (
            clock.waiting and clock.is_in_main_thread
        )
        if kind == "while" and is_polling:
            yield from self._polls()
        yield repeat(True, limits.STEPS_BETWEEN_LOOKS - POLLS)
        if not clock.is_in_main_thread:
            yield from self._batches_in_a_thread(kind)
        if self.seconds is None:
            yield repeat(True)
        frame = sys._getframe(1)
        place = frame.f_code.co_filename, frame.f_code.co_name
        known = self.history.runaway(*place)
        most = self._most_steps(kind, known)
        if clock.now > time_at_start and not known:
            most = max(most, ANIMATION_STEPS)
        has_hoarded = "memory" in self.history.runaways.values()
        most_bytes = GROWING_BYTES if has_hoarded else limits.MEMORY_BYTES
        began, readings, rounds = process_time(), clock.readings, 0
        for steps in range(limits.STEPS_BETWEEN_LOOKS, most, limits.STEPS_BETWEEN_LOOKS):
            self._stop_if_tripped()
            if steps >= self.step_limit:
                raise _signal("loop")
            if kind != "range" and (clock.waiting or clock.readings - readings >= POLLS):
                clock.idle(rounds := rounds + 1)
            readings = clock.readings
            if kind == "while" and steps in limits.STEPS_AT_WHICH_TO_LOOK_FOR_A_REPEAT:
                states: list[list[object]] = []
                while len(states) < STATES_COMPARED and (state := self._state(frame)):
                    states.append(state)
                    yield repeat(True, 1)
                if _goes_round(states):
                    break
            if steps < 10_000 or steps % 5_000 == 0:
                if largest_collection(frame) > most_bytes:
                    break
                if process_time() - began > self.allowed_seconds(*place):
                    break
            yield repeat(True, limits.STEPS_BETWEEN_LOOKS)
        has_grown = largest_collection(frame) > GROWING_BYTES
        reason: Reason = "memory" if has_grown else "loop"
        if known in ("loop", "memory", "file"):
            reason = known
        self.note_stall(reason, frame, frame)
        self.learn(was_counted=True)
        raise _signal(reason)

    def _polls(self) -> Iterator[Iterator[bool]]:
        """Time passes at each step of a loop that watches the clock or a thread."""
        for rounds in range(POLLS):
            self.clock.idle(rounds)
            yield repeat(True, 1)

    def _batches_in_a_thread(self, kind: str) -> Iterator[Iterator[bool]]:
        """It may well go on for ever, but must let the others run, and end when it is told to."""
        for rounds in count():
            if self.clock.threads and self.clock.threads.is_ended():
                raise SystemExit
            if Clock.here() and (kind != "range" or rounds % 50 == 49):
                self.clock.idle(0 if kind == "range" else rounds)
            yield repeat(True, limits.STEPS_BETWEEN_LOOKS * 10)

    def _most_steps(self, kind: str, known: Reason | None) -> int:
        if kind == "range" or self.step_limit < limits.STEPS:
            return limits.STEPS  # it will end, so only its time can be held against it
        if known:
            is_hopeless = self.history.waits >= limits.MANY_RUNAWAYS
            return limits.LAST_STEPS if is_hopeless else limits.REPEAT_STEPS
        return limits.EXPERIMENT_STEPS if self.is_experiment else limits.STEPS

    def _state(self, frame: FrameType) -> list[object] | None:
        state = None if self.has_used_system else state_of(frame, PACKAGE)
        return state and [*state, self.clock.readings]

    def _stop_if_tripped(self) -> None:
        if self.tripped and self.seconds and self.clock.is_in_main_thread:
            raise copy(self.tripped).with_traceback(None)


def _goes_round(states: list[list[object]]) -> bool:
    rounds = range(1, LONGEST_ROUND + 1)
    return len(states) == STATES_COMPARED and any(states[n:] == states[:-n] for n in rounds)


def _signal(reason: Reason) -> BaseException:
    if reason == "loop":
        return Endless("it went on and on, so it was stopped")
    if reason == "memory":
        return MemoryError("it grew and grew, so it was stopped")
    return Stalled(reason)


def stack_of(frame: FrameType | None) -> list[FrameType]:
    """The calls under way, outermost first."""
    frames = []
    while frame:
        frames.append(frame)
        frame = frame.f_back
    # Runaway recursion under a raised limit is millions deep; both ends tell enough.
    return (frames if len(frames) < 400 else frames[:200] + frames[-200:])[::-1]


def _traceback(innermost: FrameType) -> TracebackType | None:
    traceback = None
    for frame in reversed(stack_of(innermost)):
        traceback = TracebackType(traceback, frame, frame.f_lasti, frame.f_lineno or 1)
    return traceback


def _place(frame: FrameType) -> Frame:
    return Frame(frame.f_code.co_filename, frame.f_lineno or 1, frame.f_code.co_name)
