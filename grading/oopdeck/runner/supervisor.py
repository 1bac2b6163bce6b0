"""Sees every check of a stage through to an outcome, however many children that takes."""

import pickle
import shutil
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from ..course import Course, Stage
from ..errors import GraderFault
from ..submission.model import Source
from .events import take_in
from .job import EVENTS_FILE, JOB_FILE, NEXT_STAGE, SCRATCH, History, Job, Run
from .launch import Forker, Spawner
from .system import chosen_start


class Runner:
    """Runs checks of `stages` on any number of submissions, one at a time. Close it after use."""

    def __init__(self, course: Course, stages: Iterable[Stage] | None = None) -> None:
        self.course = course
        start = chosen_start()
        self._folder = Path(tempfile.mkdtemp(prefix="oopdeck-")).resolve()
        self._jobs = 0
        if start == "fork":
            wanted = list(course.stages if stages is None else stages)
            self._launcher: Spawner = Forker(course, wanted)
        else:
            self._launcher = Spawner(course, start)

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
        then: Sequence[Stage] = (),
    ) -> dict[str, Run]:
        """The run of `stage`, by its id; and of those of `then` that passed in the same child.

        Going on saves a process for each stage. Only a perfect run is kept from it, so nothing
        that one stage leaves behind can cost another a point.
        """
        run = Run()
        runs = {stage.id: run}
        while True:
            done = {name: outcome.status for name, outcome in run.outcomes.items()}
            onward = () if done else tuple(then)
            job = Job(stage, sources, str(readable), history, done, stop_at_failure, onward)
            log, exit_code = self._run_child(job)
            first_log, *later_logs = log.split(NEXT_STAGE)
            take_in(self.course, job, run, first_log, exit_code)
            if not run.checks:
                raise GraderFault(
                    "The grader could not start. This is not your code's fault.\n"
                    + self._launcher.last_words[-2000:]
                )
            for later, later_log in zip(onward, later_logs, strict=False):
                later_run = Run()
                take_in(self.course, replace(job, stage=later), later_run, later_log, exit_code)
                if later_run.is_perfect and not later_run.problems:
                    runs[later.id] = later_run
            has_failed = len(run.passes) < len(run.outcomes)
            if len(run.outcomes) == len(run.checks) or (stop_at_failure and has_failed):
                return runs

    def _run_child(self, job: Job) -> tuple[str, int | None]:
        self._jobs += 1
        folder = self._folder / str(self._jobs)
        (folder / SCRATCH).mkdir(parents=True)
        (folder / JOB_FILE).write_bytes(pickle.dumps(job))
        (folder / EVENTS_FILE).write_bytes(b"")
        try:
            exit_code = self._launcher.run(folder, (job.stage, *job.then))
            return (folder / EVENTS_FILE).read_text(encoding="utf-8", errors="replace"), exit_code
        finally:
            shutil.rmtree(folder, ignore_errors=True)
