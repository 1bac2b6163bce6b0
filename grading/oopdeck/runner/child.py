"""The host in which the student's code runs: a limited process, with a watchdog."""

import faulthandler
import gc
import mmap
import os
import pickle
import threading
from contextlib import suppress
from importlib import import_module
from os import write
from time import monotonic
from typing import BinaryIO, NoReturn

from .. import limits
from ..engine import events
from ..engine.history import Stall
from ..engine.job import Job
from ..engine.running import run_job
from ..engine.sandbox.context import Context
from ..engine.sandbox.monitor import Monitor
from ..errors import GraderFault
from .orders import THERE_IS_TIME, Preparation, Visit
from .system import system_for
from .watchdog import Watchdog

LONGEST_DELAY = 0.1


def main() -> None:
    orders, pipe = os.fdopen(os.dup(0), "rb"), os.dup(1)
    with suppress(EOFError):  # started early, and not needed after all
        Child(pickle.load(orders)).serve(orders, pipe)


class Child(Monitor):
    """Making one reads no submission, so every fork of it starts clean."""

    is_confined = True
    passes_on_ctrl_c = False

    def __init__(self, preparation: Preparation) -> None:
        course = preparation.course
        self._system = system_for(preparation.start, course)
        self._system.prepare(preparation.supervisor)
        self._watchdog: Watchdog | None = None
        self._reserve: mmap.mmap | None = None  # memory with which to report that it ran out
        self._context = Context(course, preparation.given, self).__enter__()
        self._stages = preparation.stages
        self._is_forked = preparation.is_forked
        self._first_rehearsal = preparation.rehearsal[:1]
        self._pipe = self._memory_at_start = 0
        self._passed: list[str] = []  # and not yet reported
        self._send_by = 0.0
        self._key = ""
        for stage in preparation.stages:
            with suppress(GraderFault):  # a job on that stage will say so
                self._context.suites.plain_cases(stage)
        for name in ("console", "moves", "roller"):
            if f"given.{name}" in preparation.given:
                import_module(f"stages.given.{name}")
        for name in preparation.imports:
            import_module(name)
        if preparation.is_forked and not preparation.imports:
            self._import_the_tutor()
        if preparation.rehearsal:
            self._rehearse(preparation.rehearsal)
            gc.collect()
        gc.freeze()  # or a fork's collector would touch, and so copy, every page
        gc.set_threshold(limits.OBJECTS_BETWEEN_COLLECTIONS)
        gc.enable()

    def _warm_up(self) -> None:
        """A fork is slow at first, since it copies each page of memory that it first writes to."""
        if self._is_forked:
            self._rehearse(self._first_rehearsal)
        else:
            self._import_the_tutor()

    def _import_the_tutor(self) -> None:
        from pkgutil import walk_packages

        from .. import tutor

        import_module("..engine.explaining", __package__)
        for module in walk_packages(tutor.__path__, f"{tutor.__name__}."):
            import_module(module.name)
        for stage in self._stages:
            with suppress(GraderFault):  # `verify` reports it
                self._context.suites.diagnoses(stage)

    def _rehearse(self, jobs: tuple[Job, ...]) -> None:
        """Fill Python's caches, such as of compiled patterns, which each fork would fill anew."""
        for job in jobs:
            with suppress(GraderFault):  # a job on that stage will say so
                if self._context.suites.plain_cases(job.stage):  # pytest is for the fork to start
                    run_job(self._context, job, lambda event: None)
        self._context.loader.use({})
        self._context.loader.drop_compiled_code()
        self._context.reference = {}

    def serve(self, orders: BinaryIO, pipe: int) -> NoReturn:
        self._pipe = pipe
        next_order = pickle.Unpickler(orders).load  # which remembers what it has been sent
        try:
            while (visit := next_order()) == THERE_IS_TIME:
                self._warm_up()
            self._first_rehearsal = ()  # which holds the reference
            self._key = visit.key
            self._confine(visit)
            while True:
                self._run(next_order())
        except EOFError:
            pass
        except MemoryError:
            self._emit(events.OutOfMemory())
        except BaseException as error:
            self._emit(events.Crashed(f"{type(error).__name__}: {error}"))
        finally:
            self._system.leave()

    def _confine(self, visit: Visit) -> None:
        context = self._context
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(nowhere, descriptor)
        faulthandler.enable(self._pipe, all_threads=False)
        threading.stack_size(limits.THREAD_STACK_BYTES)
        self._system.enter(visit.scratch, visit.folder, self._pipe, context.loader.is_their_frame)
        self._reserve = mmap.mmap(-1, limits.RESERVE_BYTES, access=mmap.ACCESS_COPY)
        context.work_in(visit.scratch, visit.folder)
        self._watchdog = Watchdog(self._system, context.guard, self._give_up)
        self._memory_at_start = self._system.memory()

    def _run(self, job: Job) -> None:
        assert self._watchdog
        self._watchdog.put_off_freeze(job.history)
        run_job(self._context, job, self._emit, self._is_short_of_memory)
        self._emit(events.JobEnded(self._is_short_of_memory() or self._has_stray_threads()))

    def begin(self) -> None:
        if self._watchdog:
            self._watchdog.arm()

    def end(self) -> None:
        if self._watchdog:
            self._watchdog.disarm()

    def system_used(self) -> None:
        self._emit(events.SystemUsed())

    def memory_ran_out(self) -> None:
        self._reserve = None

    def _has_stray_threads(self) -> bool:
        """Those that take turns on the virtual clock use no processor between checks."""
        return threading.active_count() > 1 + len(self._context.guard.clock.waiting)

    def _is_short_of_memory(self) -> bool:
        grown = self._system.memory() - self._memory_at_start
        return self._reserve is None or grown > limits.MEMORY_BYTES / 2

    def _give_up(self, stall: Stall) -> NoReturn:
        output = self._context.state.peek_output(limits.FAILED_OUTPUT_CHARACTERS)
        self._emit(events.GaveUp(stall, output))
        self._system.leave()

    def _emit(self, event: events.Event) -> None:
        """Passes go in batches, since each write wakes the supervisor."""
        batch = [event]
        if isinstance(event, events.Passed):
            self._passed += event.checks
            if monotonic() < self._send_by and not self._context.guard.history.has_died:
                return
            batch.clear()
        if self._passed:
            batch.insert(0, events.Passed(self._passed))
        data = "".join(f"\n{self._key}{events.encode(each)}\n" for each in batch).encode()
        self._passed, self._send_by = [], monotonic() + LONGEST_DELAY
        try:
            while data:
                data = data[write(self._pipe, data) :]
        except OSError:
            self._system.leave()  # nobody is listening
