"""Sees every check of a stage through to an outcome, however many children that takes."""

import json
import os
import pickle
import re
import shutil
import tempfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..checks.declare import Check
from ..checks.failure import Frame
from ..checks.outcome import Outcome
from ..checks.transcript import transcript
from ..course import Course, Stage
from ..errors import GraderFault
from ..submission.model import Problem, Source
from .job import EVENTS_FILE, JOB_FILE, SCRATCH, History, Job, Run, Stall
from .launch import Forker, Spawner
from .stalls import cut_for, stalled_outcome
from .system import chosen_start, was_frozen


class Runner:
    """Runs checks of `stages` on any number of submissions, one at a time. Close it after use."""

    def __init__(self, course: Course, stages: Iterable[Stage] | None = None) -> None:
        self.course = course
        start = chosen_start()
        self._folder = Path(tempfile.mkdtemp(prefix="oopdeck-")).resolve()
        self._jobs = 0
        if start == "fork":
            wanted = list(course.stages if stages is None else stages)
            self._launcher: Spawner = Forker(course, wanted, self._folder)
        else:
            self._launcher = Spawner(course, start, self._folder)

    def close(self) -> None:
        self._launcher.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    def run(
        self,
        stage: Stage,
        sources: dict[str, Source],
        readable: Path,
        history: History,
        stop_at_failure: bool = False,
    ) -> Run:
        run = Run()
        while True:
            done = {name: outcome.status for name, outcome in run.outcomes.items()}
            job = Job(stage, sources, str(readable), history, done, stop_at_failure)
            log, exit_code = self._run_child(job)
            _Reading(self.course, job, run).take_in(log, exit_code)
            if not run.checks:
                raise self._launcher.fault()
            failed = any(outcome.status != "passed" for outcome in run.outcomes.values())
            if len(run.outcomes) == len(run.checks) or (stop_at_failure and failed):
                return run

    def _run_child(self, job: Job) -> tuple[str, int | None]:
        self._jobs += 1
        folder = self._folder / str(self._jobs)
        (folder / SCRATCH).mkdir(parents=True)
        (folder / JOB_FILE).write_bytes(pickle.dumps(job))
        (folder / EVENTS_FILE).write_bytes(b"")
        try:
            exit_code = self._launcher.run(folder, job.stage)
            return (folder / EVENTS_FILE).read_text(encoding="utf-8", errors="replace"), exit_code
        finally:
            shutil.rmtree(folder, ignore_errors=True)


class _Reading:
    """Adds what one child reported to the run, and accounts for the check that it died in."""

    def __init__(self, course: Course, job: Job, run: Run) -> None:
        self._course = course
        self._job = job
        self._run = run
        self._files = {source.filename: source for source in job.sources.values()}
        self._last: dict[str, Any] = {}
        self._stall: Stall | None = None
        self._output = ""
        self._is_diagnosing = False
        self._has_started = False

    def take_in(self, log: str, exit_code: int | None) -> None:
        for line in log.split("\n"):
            if line.startswith("{"):
                try:
                    self._take_event(json.loads(line))
                except (ValueError, TypeError, KeyError):
                    continue  # cut off by the child's death
        if not self._has_started:
            if "fault" in self._last:
                raise GraderFault(f"The grader could not start: {self._last['fault']}")
            self._run.checks = []
            return
        waiting = [check for check in self._run.checks if check.id not in self._run.outcomes]
        made_progress = len(self._run.outcomes) > len(self._job.done)
        if not waiting or (made_progress and "end" in self._last):
            return
        stall = self._stall or self._stall_from_dump(log, exit_code)
        history = self._job.history
        cut = cut_for(stall, self._files)
        if cut and (cut[0] not in history.cuts or cut[1].line < history.cuts[cut[0]].line):
            history.cuts[cut[0]] = cut[1]
            return
        if stall.culprit and stall.reason != "crash":
            history.runaways[stall.culprit.filename, stall.culprit.function] = stall.reason
        if not (self._is_diagnosing and made_progress):
            self._run.outcomes[waiting[0].id] = self._outcome(waiting[0], stall)

    def _take_event(self, event: dict[str, Any]) -> None:
        run, self._last = self._run, event
        if "checks" in event:
            self._has_started = True
            run.checks = run.checks or [Check(**fields) for fields in event["checks"]]
            self._check_tasks()
        elif "outcome" in event and any(check.id == event["check"] for check in run.checks):
            run.outcomes[event["check"]] = Outcome(**event["outcome"])
            self._is_diagnosing = False
        elif "diagnosing" in event:
            self._is_diagnosing = True
        elif "problem" in event and (problem := Problem(**event["problem"])) not in run.problems:
            run.problems.append(problem)
        elif "runaway" in event:
            filename, function, reason = event["runaway"]
            self._job.history.runaways[filename, function] = reason
        elif "stall" in event:
            stall, self._output = event["stall"], event["output"]
            culprit = Frame(*stall["culprit"]) if stall["culprit"] else None
            self._stall = Stall(stall["reason"], [Frame(*f) for f in stall["stack"]], culprit)

    def _check_tasks(self) -> None:
        stage = self._job.stage
        tasks = {task.id for task in stage.tasks}
        for task in tasks ^ {check.task for check in self._run.checks}:
            fault = "has no checks" if task in tasks else "is not in the rubric"
            raise GraderFault(f"{self._course.suite(stage).name}: task {task} {fault}")

    def _stall_from_dump(self, log: str, exit_code: int | None) -> Stall:
        """Read the stack that `faulthandler` wrote as the process died."""
        stack = [
            Frame(_unescape(filename), int(line), function)
            for filename, line, function in re.findall(
                r'(?m)^  File "(.*)", line (\d+) in (.*)$', log
            )
        ][::-1]
        theirs = [frame for frame in stack if frame.filename in self._files]
        frozen = was_frozen(exit_code, log)
        self._job.history.has_frozen |= frozen
        reason = "loop" if frozen else "memory" if "MemoryError" in str(self._last) else "crash"
        return Stall(reason, stack, theirs[-1] if theirs else None)  # type: ignore[arg-type]

    def _outcome(self, check: Check, stall: Stall) -> Outcome:
        name = check.id.partition("[")[0]
        suite = os.fspath(self._course.suite(self._job.stage))
        lines = [frame.line for frame in stall.stack if frame.function == name]
        told = transcript(suite, name, lines[0]) if lines else []
        return replace(stalled_outcome(stall, check, told, self._files), output=self._output)


def _unescape(filename: str) -> str:
    """`faulthandler` writes whatever is not ASCII as an escape."""
    escape = r"\\(?:x([89a-f][0-9a-f])|u([0-9a-f]{4})|U([0-9a-f]{8}))"
    return re.sub(escape, lambda found: chr(int(found[found.lastindex or 0], 16)), filename)
