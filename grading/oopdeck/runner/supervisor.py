"""Sees every job through to its outcomes, however many children that takes."""

import json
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
from ..engine.job import Ask, Job, Run
from ..errors import GraderFault, machine_fault
from ..submission import read_given
from .launch import Launcher, Process
from .orders import Preparation, Visit
from .post_mortem import Remains
from .system import chosen_start, system_for

LONGEST_EVENT = 32 * 2**20


class Supervisor:
    """The host that keeps the student's code out of the process that holds the grades."""

    def __init__(
        self,
        course: Course,
        stages: tuple[Stage, ...],
        expects_many: bool = False,
        imports: tuple[str, ...] = (),
    ) -> None:
        start = chosen_start()
        preparation = Preparation(
            course, stages, read_given(course), start, os.getpid(), False, imports=imports
        )
        try:
            self._launcher = Launcher(preparation, system_for(start, course), expects_many)
        except OSError as error:
            raise machine_fault(error) from error
        self._visit: _Visit | None = None
        self._closed = threading.Event()
        threading.Thread(target=self._backstop, daemon=True).start()

    @contextmanager
    def visit(self, folder: Path) -> Iterator[Ask]:
        self._visit = visit = _Visit(self._launcher, folder)
        try:
            visit.new_child()  # which moves in while the first stage is compiled
            yield visit.ask
            visit.dismiss()
            self._launcher.get_ready_if_idle()
        except OSError as error:
            raise machine_fault(error) from error
        finally:
            visit.dismiss()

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

    def __init__(self, launcher: Launcher, folder: Path) -> None:
        self.deadline = float("inf")
        self._launcher = launcher
        self._folder = folder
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
            self.dismiss()
            return self._see_through(job)
        return run

    def _see_through(self, job: Job) -> Run:
        run, given = Run(), job
        while True:
            remains = self._serve(job, run)
            if remains:
                job.history.lose_a_process()
            if remains and (job.is_experiment or job.purpose == "diagnosis"):
                job.history.lost += limits.LOST_IN_SEARCHING // 2
            if job.purpose not in ("verdict", "trial"):
                if not (remains and job.purpose == "diagnosis" and job.search):
                    return run
                job = replace(job, search=False)  # an edit that was tried may have done it
                continue
            if remains:
                remains.account_for(job, run)
            else:
                job.history.drop_doubt()
            if not run.waiting(given) or (job.is_experiment and not job.history.may_experiment):
                return run
            job = replace(job, known={**given.known, **run.statuses})

    def _serve(self, job: Job, run: Run) -> Remains | None:
        """Return what is left of the child, if it died."""
        if self._fault:
            raise GraderFault(self._fault)
        child = self._child or self.new_child()
        self._stages_served.add(job.stage.id)
        remains = Remains()
        self.deadline = time.monotonic() + limits.BACKSTOP_SECONDS
        child.send(replace(job, history=deepcopy(job.history)))
        try:
            meanwhile, self._meanwhile = self._meanwhile, None  # or it keeps the submission alive
            if meanwhile:
                meanwhile()
            while line := child.events.readline(LONGEST_EVENT):
                event = _event(line, self._key.encode(), remains)
                if "end" in event:
                    if event.get("worn_out"):
                        self.dismiss()
                    return None
                if event:
                    self._take(event, job, run, remains)
        finally:
            self.deadline = float("inf")
        remains.has_used_system = self._has_used_system
        remains.exit_code = self.dismiss()
        if self._fault:
            raise GraderFault(self._fault)
        remains.require_a_start()
        return remains

    def _take(self, event: dict[str, object], job: Job, run: Run, remains: Remains) -> None:
        self._has_used_system |= "used_system" in event
        if event.keys() & {"checks", "passed", "outcome"}:
            self.deadline = time.monotonic() + limits.BACKSTOP_SECONDS
        try:
            run.take(event, job.history)
            remains.take(event)
        except (ValueError, TypeError, KeyError):
            return  # the student's code wrote it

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

    def dismiss(self) -> int | None:
        child, self._child = self._child, None
        if child is None:
            return None
        try:
            return child.end()
        finally:
            shutil.rmtree(self._scratch, ignore_errors=True)


def _event(line: bytes, key: bytes, remains: Remains) -> dict[str, object]:
    """Nothing, for a line that is no event: such as the stack that a dying Python writes."""
    if line.startswith(key):
        try:
            return dict(json.loads(line[len(key) :]))
        except ValueError:
            return {}  # cut off by the child's death
    if line != b"\n":
        remains.note(line.decode("utf-8", errors="replace"))
    return {}
