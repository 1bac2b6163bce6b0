"""The jobs that need the tutor: what happened in a check, why, and line by line."""

import traceback
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from .. import limits
from ..analysis import syntax
from ..checks.declare import Check
from ..checks.failure import Failure
from ..checks.showing import show_error
from ..checks.signals import Mismatch, Stalled, Verdict
from ..tutor.explain import Tutor
from ..tutor.outcome import Outcome, Status
from .events import Emit, Flaw, Judged, Traced
from .experiments import Experiments
from .job import REFERENCE, Job
from .sandbox.context import Context
from .sandbox.recorder import Recorder
from .stalls import CONFINED, kept_private, stalled_outcome
from .suites import Case

T = TypeVar("T")
SLOWER_WHEN_TRACED = 5
WENT_WRONG = ("failed", "timeout", "crashed")


class _Invented(Mismatch):
    """A failure with no real value, so a diagnosis that reads the value may well trip over it."""

    def __init__(self) -> None:
        self.was_read, self.got_text, self.expected_text = False, "", ""

    def __getattr__(self, name: str) -> None:
        self.was_read = True


class _Terse(Tutor):
    """For a verdict. A failure that still counts at the end is told in full with its diagnosis."""

    def transcript(self, failure: Failure) -> list[str]:
        return []


class Explaining:
    def __init__(self, context: Context, job: Job, cases: list[Case], emit: Emit) -> None:
        self._context = context
        self._job = job
        self._emit = emit
        self._lab = Experiments(context, job, cases)
        self._tutor = (_Terse if job.purpose == "verdict" else Tutor)(self._lab)
        self._stall = context.stall  # of the failure in hand
        for case in cases:
            if job.known.get(case.check.id) in WENT_WRONG:
                self._tutor.note_failed(case.check)

    def verdict(self, check: Check, error: BaseException, output: str) -> Outcome:
        """With a diagnosis only where it takes no more runs: of what is still to do."""
        failure = self._failure(check, error, output, Recorder(()))
        outcome = self._worded(error, failure) if isinstance(error, Verdict) else None
        if outcome is None and (outcome := self._outcome(check, failure)).status == "todo":
            outcome = self._diagnosed(outcome, check, failure)
        elif outcome.status in WENT_WRONG:
            self._tutor.note_failed(check)
        return kept_private(outcome) if check.is_private else outcome

    def diagnosis(self, cases: list[Case]) -> None:
        context = self._context
        for check, run in cases:
            context.loader.forget()
            recorder = Recorder(context.loader.by_filename)
            error = context.run(partial(recorder.follow, run), check.seconds)
            output = context.state.take_output(limits.FAILED_OUTPUT_CHARACTERS)
            if error is None:
                continue
            failure = self._failure(check, error, output, recorder)
            outcome = self._diagnosed(self._outcome(check, failure), check, failure)
            self._emit(Judged(check.id, outcome))

    def trace(self, cases: list[Case]) -> None:
        from ..trace.record import record

        files = self._context.loader.by_filename

        def send(case: Case) -> None:
            self._emit(Traced(record(case.run, files)))

        for case in cases:
            if not case.check.is_private:
                seconds = (case.check.seconds or limits.CPU_SECONDS) * SLOWER_WHEN_TRACED
                self._context.run(partial(send, case), seconds)

    def audit(self, cases: list[Case]) -> None:
        for diagnosis in self._lab.diagnoses:
            aimed_at = [
                c for c, _ in cases if {c.id.partition("[")[0], c.task} & {*diagnosis.targets}
            ]
            if not aimed_at:
                self._emit(Flaw(f"{diagnosis.name} names no task and no check"))
            for check in {check.task: check for check in aimed_at}.values():
                self._context.loader.forget()
                invented = _Invented()
                failure = self._tutor.failure(check, invented, [], [])
                error = self._context.run(partial(diagnosis.reveals, failure))
                if isinstance(error, NameError) or (
                    isinstance(error, Exception) and not invented.was_read
                ):
                    self._emit(Flaw(f"{diagnosis.name} raises {show_error(error)}"))

    def _failure(
        self, check: Check, error: BaseException, output: str, recorder: Recorder
    ) -> Failure:
        self._stall = self._context.stall
        failure = self._tutor.failure(check, error, recorder.calls, recorder.lines)
        failure.printed = output
        return failure

    def _worded(self, verdict: Verdict, failure: Failure) -> Outcome:
        status: Status = "todo" if verdict.todo else "failed"
        where = verdict.where or self._own_line(failure)
        return Outcome(status, verdict.message, where, None, verdict.name, failure.printed)

    def _placed(self, outcome: Outcome, failure: Failure) -> Outcome:
        """The place is always one of the student's lines, and never one of the reference's."""
        if outcome.where and not outcome.where.startswith(REFERENCE):
            return outcome
        return replace(outcome, where=self._own_line(failure))

    def _own_line(self, failure: Failure) -> str | None:
        loader = self._context.loader
        for frame, line in reversed(loader.student_frames(failure.error)):
            path = loader.by_filename[frame.f_code.co_filename].path
            if not path.startswith(REFERENCE):
                return f"{path}:{line}"
        own = [source for m, source in self._job.sources.items() if m in self._job.stage.modules]
        return syntax.locate(failure.about, own) or (f"{own[0].path}:1" if own else None)

    def _outcome(self, check: Check, failure: Failure) -> Outcome:
        """Under the guard, since showing an exception or a value may call the student's code."""
        outcome = self._safely(partial(self._what_happened, check, failure))
        if outcome is None:
            got = (
                f"{type(failure.error).__name__}, whose text cannot be shown. Does its __str__ end?"
            )
            calls = self._safely(partial(self._tutor.transcript, failure)) or []
            outcome = Outcome("failed", calls=tuple(calls), expected="no error", got=got)
        return self._placed(replace(outcome, output=failure.printed), failure)

    def _what_happened(self, check: Check, failure: Failure) -> Outcome:
        loader = self._context.loader
        if self._stall and isinstance(failure.error, Stalled | MemoryError):
            return stalled_outcome(
                self._stall, Tutor.transcript(self._tutor, failure), loader.by_filename
            )
        outcome = self._tutor.outcome(check, failure)
        if isinstance(failure.got, PermissionError) and loader.is_confined:
            return replace(outcome, diagnosis=CONFINED, misconception="grading-is-confined")
        return outcome

    def _diagnosed(self, outcome: Outcome, check: Check, failure: Failure) -> Outcome:
        if outcome.diagnosis or isinstance(failure.error, Stalled | MemoryError):
            return outcome
        diagnose = partial(
            self._tutor.diagnosed, outcome, check, failure, self._may_search(failure)
        )
        return self._placed(self._safely(diagnose) or outcome, failure)

    def _may_search(self, failure: Failure) -> bool:
        """Not where each try would hang, or fill a file or the memory, again."""
        is_costly = isinstance(failure.error, OSError | MemoryError | Stalled)
        return self._job.search and self._job.purpose == "diagnosis" and not is_costly

    def _safely(self, ask: Callable[[], T]) -> T | None:
        """A flaw in the tutor costs a diagnosis, and never a grade."""
        answers: list[T] = []
        error = self._lab.experiment(lambda: answers.append(ask()))
        if isinstance(error, Exception) and not self._context.loader.student_frames(error):
            self._lab.flaws.append("".join(traceback.format_exception(error)))
        while self._lab.flaws:
            self._emit(Flaw(self._lab.flaws.pop()))
        return answers[0] if answers else None
