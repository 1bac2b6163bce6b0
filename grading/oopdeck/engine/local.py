"""The host that runs the engine in the caller's own process: for a browser, and for pytest.

It survives what Python code does. Only a supervised process survives a crash, or a loop in C.
"""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ..course import Course, Stage
from ..errors import machine_fault
from ..submission import read_given
from .grading import Grading
from .job import Ask, Job, Run
from .running import run_job
from .sandbox.context import Context


class LocalHost:
    def __init__(self, context: Context, is_entered: bool = False) -> None:
        self.context = context
        self._is_entered = is_entered

    @contextmanager
    def visit(self, folder: Path) -> Iterator[Ask]:
        with ExitStack() as stack:
            try:
                scratch = tempfile.TemporaryDirectory(prefix="oopdeck-", ignore_cleanup_errors=True)
            except OSError as error:
                raise machine_fault(error) from error
            self.context.work_in(Path(stack.enter_context(scratch)), folder)
            stack.callback(os.chdir, Path.cwd())
            if not self._is_entered:
                stack.enter_context(self.context)
            self.context.loader.use({})
            yield self._ask

    def _ask(self, job: Job, meanwhile: object = None) -> Run:
        run = Run()
        run_job(self.context, job, lambda event: run.take(event, job.history))
        return run

    def close(self) -> None:
        return None


class LocalGrader(Grading):
    def __init__(self, course: Course, stages: Iterable[Stage] | None = None) -> None:
        self.context = Context(course, read_given(course))
        super().__init__(course, stages, LocalHost(self.context))
