"""The process in which the student's code runs: one stage's checks, each reported as it ends."""

import _thread
import faulthandler
import os
import pickle
from collections.abc import Callable
from dataclasses import asdict, replace
from json import JSONEncoder
from os import _exit, getpid, write
from pathlib import Path
from random import seed
from types import CodeType
from typing import Any, NoReturn

from .. import limits
from ..checks.declare import Check
from ..checks.patches import undo_patches
from ..checks.showing import show_error
from ..checks.signals import Blocked, Endless, Interrupted, Missing, marked_task
from ..engine.loader import Loader
from ..engine.tracing import recording_calls
from ..tutor.explain import Explainer
from ..tutor.outcome import Outcome, Status
from .job import EVENTS_FILE, JOB_FILE, NEXT_STAGE, SCRATCH, Job, Stall
from .process_state import ProcessState
from .stalls import stalled_outcome
from .system import System
from .watchdog import Watchdog

Suites = dict[str, list[tuple[Check, Any]]]  # by stage: each check with its pytest item
NOT_WORTH_REPEATING = Blocked, Missing, Endless, MemoryError
_encode = JSONEncoder().encode


def run_job(folder: Path, suites: Suites, loader: Loader, system: System) -> NoReturn:
    flags = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)
    events = os.open(folder / EVENTS_FILE, flags)
    try:
        job: Job = pickle.loads((folder / JOB_FILE).read_bytes())
        _Child(job, folder / SCRATCH, events, loader, system).run(suites)
    except BaseException as error:
        write(events, f"\n{_encode({'fault': show_error(error)})}\n".encode())
    finally:
        system.leave()
        _exit(0)  # also ends any thread that was left running


class _Child:
    def __init__(
        self, job: Job, scratch: Path, events: int, loader: Loader, system: System
    ) -> None:
        self._job = job
        self._events = events
        self._loader = loader
        self._system = system
        self._pid = getpid()
        self._explainer = Explainer(job.stage, loader)
        self._reported_problems: set[str] = set()
        self._must_restart = False
        faulthandler.enable(events, all_threads=False)
        system.enter(scratch, Path(job.readable), events)
        loader.use(job.sources, job.history.cuts)
        self._state = ProcessState(scratch, loader.surroundings)
        for module in loader.given_modules:
            self._state.remember(module)
        loader.on_standard_import = self._state.remember
        loader.after_import = self._state.restore
        self._watchdog = Watchdog(
            system, loader.by_filename, loader.surroundings, job.history, self._give_up
        )

    def run(self, suites: Suites) -> None:
        while self._run_stage(suites[self._job.stage.id]) and self._job.then:
            stage, *rest = self._job.then
            self._job = replace(self._job, stage=stage, then=tuple(rest), stop_at_failure=True)
            self._explainer = Explainer(stage, self._loader)
            self._loader.forget()
            write(self._events, NEXT_STAGE.encode())

    def _run_stage(self, suite: list[tuple[Check, Any]]) -> bool:
        """Return whether all went well, with no thread left running but the watchdog."""
        self._emit(checks=[vars(check) for check, _ in suite])  # before its student code is loaded
        all_passed = True
        for check, item in suite:
            status = self._job.done.get(check.id) or self._run_check(check, item)
            all_passed &= status == "passed"
            if status in ("failed", "timeout", "crashed"):
                self._explainer.note_failed(check)
            if self._must_restart or (self._job.stop_at_failure and not all_passed):
                break
        self._emit(end=True)
        return all_passed and not self._loader.problems and _thread._count() <= 1

    def _run_check(self, check: Check, item: Any) -> Status:
        seconds = check.seconds or limits.CPU_SECONDS
        error = self._guarded(lambda: _run_item(item), seconds)
        executed: list[CodeType] = []
        is_settled = (
            self._watchdog.stall or isinstance(error, NOT_WORTH_REPEATING) or marked_task(error)
        )
        if error is not None and not is_settled:
            # Again, on fresh modules: what earlier checks left behind must not be what fails it.
            self._loader.forget()
            self._state.take_output(0)
            with recording_calls(self._loader) as executed:
                error = self._guarded(lambda: _run_item(item), seconds)
        stall = self._watchdog.stall
        if error is None:
            output = self._state.take_output(limits.PASSED_OUTPUT_CHARACTERS)
            self._report(check, Outcome("passed", output=output))
            return "passed"

        output = self._state.take_output(limits.FAILED_OUTPUT_CHARACTERS)
        failure = self._explainer.failure(check, error, executed)
        failure.printed = output
        if stall and not self._loader.surroundings.tripped:
            transcript = self._explainer.transcript(failure)
            outcome = stalled_outcome(stall, check, transcript, self._loader.by_filename)
        else:
            outcome = self._explainer.outcome(check, failure)
        outcome = replace(outcome, output=output)
        self._report(check, outcome)  # now, since a diagnosis runs the student's code again
        is_known = outcome.status == "blocked" or (stall and stall.reason == "memory")
        if not (is_known or self._job.stop_at_failure):
            self._emit(diagnosing=True)
            self._report(check, self._explainer.diagnosed(outcome, check, failure, self._attempt))
        if not (marked_task(error) or isinstance(error, Blocked)):
            self._loader.forget()
        return outcome.status

    def _attempt(self, action: Callable[[], object]) -> object:
        results: list[object] = []
        self._guarded(lambda: results.append(action()), limits.CPU_SECONDS)
        self._state.take_output(0)
        return results[0] if results else None

    def _guarded(self, action: Callable[[], object], seconds: float) -> BaseException | None:
        """Run `action` under the watchdog, and return whatever stopped it."""
        surroundings = self._loader.surroundings
        surroundings.tripped = None
        error: BaseException | None = None
        seed(0)
        try:
            try:
                self._watchdog.arm(seconds)
                action()
            finally:
                self._watchdog.disarm()
        except BaseException as caught:
            self._watchdog.disarm()
            error = caught
        if getpid() != self._pid:
            _exit(0)  # a copy that the student's code forked
        self._state.restore()
        undo_patches()
        if stall := self._watchdog.stall:
            error = error or Interrupted()  # it was swallowed
            if stall.culprit:
                key = stall.culprit.filename, stall.culprit.function
                self._must_restart |= (
                    stall.reason == "memory" and key not in self._job.history.runaways
                )
                self._job.history.runaways[key] = stall.reason
                self._emit(runaway=[*key, stall.reason])
        self._must_restart |= isinstance(error, MemoryError)
        return surroundings.tripped or error

    def _report(self, check: Check, outcome: Outcome) -> None:
        for module, problem in self._loader.problems.items():
            if module not in self._reported_problems:
                self._reported_problems.add(module)
                self._emit(problem=vars(problem))
        self._emit(check=check.id, outcome=vars(outcome))

    def _give_up(self, stall: Stall) -> NoReturn:
        kept = self._state.peek_output(limits.FAILED_OUTPUT_CHARACTERS)
        self._emit(stall=asdict(stall), output=kept)
        self._system.leave()
        _exit(0)

    def _emit(self, **event: object) -> None:
        write(self._events, f"\n{_encode(event)}\n".encode())


def _run_item(item: Any) -> None:
    """What pytest does for one test, less the report and its costly traceback."""
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    if set(item.fixturenames) <= parameters.keys() and not item.cls:
        item.obj(**parameters)
        return
    try:
        item.ihook.pytest_runtest_setup(item=item)
        item.runtest()
    finally:
        item.ihook.pytest_runtest_teardown(item=item, nextitem=None)
        item._initrequest()  # so that it can be run again
