"""Spares a quick check the earlier stages that have passed, and have not changed since."""

from collections.abc import Callable

from ...course import Stage
from ...engine.job import Job, Run
from ...engine.local import LocalHost
from ...engine.sandbox.context import Context
from .folder import Files


class RememberingHost(LocalHost):
    def __init__(self, context: Context, files_of: Callable[[Stage], Files]) -> None:
        super().__init__(context)
        self._files_of = files_of
        self._passed: dict[str, tuple[Files, Run]] = {}

    def _ask(self, job: Job, meanwhile: object = None) -> Run:
        # A full check runs all that `oopdeck check` runs, and has the last word on any failure.
        if job.purpose != "trial" or job.checks is not None or job.search:
            return super()._ask(job)
        files = self._files_of(job.stage)
        if (known := self._passed.get(job.stage.id)) and known[0] == files:
            return known[1]
        run = super()._ask(job)
        if run.is_perfect and not run.problems:
            self._passed[job.stage.id] = files, run
        return run
