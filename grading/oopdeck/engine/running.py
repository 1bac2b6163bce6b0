"""Carries out one job in a context, and reports each outcome as soon as it is known."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from itertools import takewhile
from typing import TYPE_CHECKING

from .. import limits
from ..checks.signals import Blocked, Missing, Verdict, marked_task
from ..errors import GraderFault
from ..tutor.outcome import Outcome
from . import events
from .events import Emit, Judged
from .job import PASSED, Job
from .sandbox.context import Context
from .suites import Case
from .tampering import changes_to_the_checks

if TYPE_CHECKING:
    from .explaining import Explaining

JUDGING = "verdict", "trial"
NOT_MARKED = Outcome("timeout", "This check was not marked: the time for grading had run out.")


def run_job(
    context: Context, job: Job, emit: Emit, must_stop: Callable[[], bool] = lambda: False
) -> None:
    """`must_stop` is asked after each failure, for a host whose process may be worn out."""
    try:
        context.guard.history, context.reference = job.history, job.reference
        context.guard.is_experiment = job.is_experiment
        context.suites.with_cases(job.stage, partial(_run, context, job, emit, must_stop))
        again = partial(run_job, context, emit=lambda event: None)
        if problem := changes_to_the_checks(context, job, again):
            emit(events.ProblemFound(problem))
    except GraderFault as fault:
        emit(events.Fault(str(fault)))


def _run(
    context: Context, job: Job, emit: Emit, must_stop: Callable[[], bool], cases: list[Case]
) -> None:
    checks = (case.check for case in cases)
    emit(events.Plan([events.Planned(c.id, c.task, c.title, c.is_private) for c in checks]))
    context.state.restore_modules()
    context.integrity.remember(context.suites.package)
    if (
        context.loader.problems
        or job.sources != context.loader.sources
        or job.purpose not in JUDGING
    ):
        context.loader.use(job.sources)
    else:  # what the stage before has imported will do, though more files are now compiled
        context.loader.sources = dict(job.sources)
    running = _Running(context, job, cases, emit)
    wanted = [case for case in cases if job.wants(case.check.id, case.check.task)]
    if job.purpose in JUDGING:
        running.judge(wanted, must_stop)
    elif job.function:
        emit(events.Returned(job.function(job, wanted, context.run)))
    else:
        in_time = takewhile(lambda _: not job.history.is_out_of_time, wanted)
        getattr(running.explaining, job.purpose)(in_time if job.purpose == "diagnosis" else wanted)
    emit(events.HistoryChanged(job.history))


class _Running:
    def __init__(self, context: Context, job: Job, cases: list[Case], emit: Emit) -> None:
        self._context = context
        self._job = job
        self._cases = cases
        self._emit = emit
        self._reported: set[str] = set()

    @cached_property
    def explaining(self) -> "Explaining":
        from .explaining import Explaining  # code that passes has no need of the tutor

        return Explaining(self._context, self._job, self._cases, self._emit)

    def judge(self, cases: list[Case], must_stop: Callable[[], bool]) -> None:
        job = self._job
        for case in cases:
            status = job.known.get(case.check.id)
            is_new = status is None
            if is_new:
                is_late = job.history.is_out_of_time
                judged = Judged(case.check.id, NOT_MARKED) if is_late else self._judged(case)
                self._report(judged)
                status = judged.outcome.status
            if status != "passed" and (job.stop_at_failure or (is_new and must_stop())):
                return

    def _judged(self, case: Case) -> Judged:
        context = self._context
        was_fresh = context.loader.is_fresh
        known_runaways = dict(self._job.history.runaways)
        context.remarks.clear()
        error = context.run(case.run, case.check.seconds)
        is_unwritten = isinstance(error, Blocked | Missing) or bool(marked_task(error))
        is_unwritten = is_unwritten or (isinstance(error, Verdict) and error.todo)
        is_settled = is_unwritten or context.stall
        if error is not None and not (is_settled or was_fresh):
            # Again, on fresh modules: what earlier checks left behind must not be what fails it.
            context.loader.forget()
            context.state.take_output(0)
            error = context.run(case.run, case.check.seconds)
        if not case.check.is_private:
            for remark in context.remarks:
                self._emit(events.Remark(*remark))
        if error is None:
            output = context.state.take_output(limits.PASSED_OUTPUT_CHARACTERS)
            is_silent = case.check.is_private or not output
            return Judged(case.check.id, PASSED if is_silent else Outcome("passed", output=output))
        output = context.state.take_output(limits.FAILED_OUTPUT_CHARACTERS)
        self._job.history.has_failed |= not is_unwritten
        is_shortened = False
        if context.stall:
            self._emit(events.HistoryChanged(self._job.history))
            before = replace(self._job.history, runaways=known_runaways)
            is_shortened = before.is_shortened(context.stall)
        if self._job.purpose == "trial":
            outcome = Outcome("failed")
        else:
            outcome = self.explaining.verdict(case.check, error, output)
        if not is_unwritten:
            context.loader.forget()
        return Judged(case.check.id, outcome, isinstance(error, Verdict), is_shortened)

    def _report(self, judged: Judged) -> None:
        for module, problem in self._context.loader.problems.items():
            if module not in self._reported:
                self._reported.add(module)
                self._emit(events.ProblemFound(problem))
        self._emit(events.Passed([judged.check]) if judged.outcome is PASSED else judged)
