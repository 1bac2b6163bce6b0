"""Sees every job through to its outcomes, however many children that takes."""

import os
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

from .. import limits
from ..course import Course, Stage
from ..engine import events
from ..engine.job import Ask, Job, Run
from ..errors import GraderFault, machine_fault
from ..submission import read_given
from .launch import Launcher, Process
from .orders import Preparation, Visit
from .post_mortem import PostMortem
from .system import chosen_start

LONGEST_EVENT = 32 * 2**20


class Supervisor:
    """The host that keeps the student's code out of the process that holds the grades."""

    def __init__(
        self,
        course: Course,
        stages: tuple[Stage, ...],
        expects_many: bool = False,
        imports: tuple[str, ...] = (),
        has_a_spare_core: bool = True,  # without which a warm-up would only cost memory
    ) -> None:
        start = chosen_start()
        preparation = Preparation(
            course, stages, read_given(course), start, os.getpid(), False, imports=imports
        )
        try:
            self._launcher = Launcher(preparation, expects_many)
        except OSError as error:
            raise machine_fault(error) from error
        self._warm_up_at = stages[-1] if stages and has_a_spare_core else None
        self._visit: _Visit | None = None
        self._closed = threading.Event()
        threading.Thread(target=self._backstop, daemon=True).start()

    @contextmanager
    def visit(self, folder: Path) -> Iterator[Ask]:
        self._visit = visit = _Visit(self._launcher, folder, self._warm_up_at)
        try:
            visit.new_child()  # which moves in while the first stage is compiled
            yield visit.ask
            visit.end_child(is_idle=True)
            self._launcher.get_ready_if_idle()
        except OSError as error:
            raise machine_fault(error) from error
        finally:
            visit.end_child()

    def interrupt(self) -> None:
        """Have the submission in hand given up. Safe from another thread."""
        if self._visit:
            self._visit.give_up("Grading was interrupted.")

    def close(self) -> None:
        self._closed.set()
        self._launcher.close()

    def _backstop(self) -> None:
        while not self._closed.wait(5):
            if self._visit and time.monotonic() > self._visit.deadline:
                self._visit.give_up(
                    f"The checks made no progress for {limits.BACKSTOP_SECONDS:g} seconds, so "
                    "there is no grade. Is this machine overloaded? Try again."
                )


class _Visit:
    """One submission. A child serves job after job, until it dies or can be trusted no more."""

    def __init__(self, launcher: Launcher, folder: Path, warm_up_at: Stage | None) -> None:
        self.deadline = float("inf")
        self._launcher = launcher
        self._folder = folder
        self._warm_up_at = warm_up_at
        self._child: Process | None = None
        self._scratch = Path()
        self._key = os.urandom(8).hex()
        self._fault: str | None = None
        self._has_used_system = False
        self._stages_served: set[str] = set()
        self._meanwhile: Callable[[], object] | None = None

    def ask(self, job: Job, meanwhile: Callable[[], object] | None = None) -> Run:
        self._meanwhile = meanwhile
        may_be_spoilt = self._has_used_system and self._stages_served - {job.stage.id}
        run = self._see_through(job)
        if may_be_spoilt and (run.problems or len(run.passes) < len(run.outcomes)):
            # What one stage's code did to the process must not cost another a point.
            self.end_child()
            return self._see_through(job)
        return run

    def _see_through(self, job: Job) -> Run:
        run, given = Run(), job
        while True:
            death = self._serve(job, run)
            if death:
                job.history.lose_a_process()
            if death and (job.is_experiment or job.purpose == "diagnosis"):
                job.history.lost += limits.LOST_IN_SEARCHING // 2
            if job.purpose not in ("verdict", "trial"):
                if not (death and job.purpose == "diagnosis" and job.search):
                    return run
                job = replace(job, search=False)  # an edit that was tried may have done it
                continue
            if death:
                death.account_for(job, run)
            else:
                job.history.drop_doubt()
            if not run.waiting(given) or (job.is_experiment and not job.history.may_experiment):
                return run
            job = replace(job, known={**given.known, **run.statuses})

    def _serve(self, job: Job, run: Run) -> PostMortem | None:
        """Return the child's post-mortem, if it died."""
        if self._fault:
            raise GraderFault(self._fault)
        child = self._child or self.new_child()
        self._stages_served.add(job.stage.id)
        death = PostMortem()
        self.deadline = time.monotonic() + limits.BACKSTOP_SECONDS
        child.send(replace(job, history=deepcopy(job.history)))
        try:
            meanwhile, self._meanwhile = self._meanwhile, None  # or it keeps the submission alive
            if meanwhile:
                meanwhile()
            if job.stage == self._warm_up_at:  # by now, other processes have least to do
                self._launcher.warm_up_a_fork()
            while line := child.events.readline(LONGEST_EVENT):
                event = self._event(line, death)
                if isinstance(event, events.JobEnded):
                    if event.needs_a_new_process:
                        self.end_child()
                    return None
                if event is not None:
                    self._take(event, job, run, death)
        finally:
            self.deadline = float("inf")
        death.has_used_system = self._has_used_system
        death.exit_code = self.end_child()
        if self._fault:
            raise GraderFault(self._fault)
        death.require_a_start()
        return death

    def _event(self, line: bytes, death: PostMortem) -> events.Event | None:
        """None for any other line, such as one of the stack that a dying Python writes."""
        if line.startswith(self._key.encode()):
            return events.decode(line[len(self._key) :])
        if line != b"\n":
            death.note(line.decode("utf-8", errors="replace"))
        return None

    def _take(self, event: events.Event, job: Job, run: Run, death: PostMortem) -> None:
        self._has_used_system |= isinstance(event, events.SystemUsed)
        if isinstance(event, events.Plan | events.Passed | events.Judged):
            self.deadline = time.monotonic() + limits.BACKSTOP_SECONDS
        run.take(event, job.history)
        death.take(event)

    def new_child(self) -> Process:
        self._scratch = Path(tempfile.mkdtemp(prefix="oopdeck-")).resolve()
        self._child = child = self._launcher.launch()
        self._has_used_system, self._stages_served = False, set()
        child.send(Visit(self._folder, self._scratch, self._key))
        return child

    def give_up(self, reason: str) -> None:
        self._fault = reason
        if child := self._child:
            child.kill()

    def end_child(self, is_idle: bool = False) -> int | None:
        child, self._child = self._child, None
        if child is None:
            return None
        try:
            if not is_idle:
                return child.end()
            child.dismiss()
            return None
        finally:
            shutil.rmtree(self._scratch, ignore_errors=True)
