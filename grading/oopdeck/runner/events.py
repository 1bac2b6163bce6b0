"""Reads what a child reported, and accounts for the check that it died in."""

import json
import os
import re
from dataclasses import replace
from typing import Any

from ..checks.declare import Check
from ..checks.failure import Frame
from ..course import Course
from ..errors import GraderFault
from ..submission.model import Problem
from ..tutor.outcome import Outcome
from ..tutor.transcript import transcript
from .job import Job, Run, Stall
from .stalls import cut_for, stalled_outcome
from .system import was_frozen


def take_in(course: Course, job: Job, run: Run, log: str, exit_code: int | None) -> None:
    """Add one stage's log to its run, and what was learnt of the submission to its history."""
    _Reading(course, job, run).take_in(log, exit_code)


class _Reading:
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
