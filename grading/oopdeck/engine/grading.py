"""From a folder to a Result, on any host."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol, TypeVar

from ..course import Course, Stage
from ..errors import GraderFault, OopdeckError
from ..result import Result
from ..submission import Submission
from ..submission.read import read_uncompiled
from .job import Ask, Function
from .scoring.marking import MarkedStage, Marking, first_unfinished
from .tampering import holding_for_review

Self = TypeVar("Self", bound="Grading")


class Host(Protocol):
    """Somewhere for the engine to run."""

    def visit(self, folder: Path) -> AbstractContextManager[Ask]:
        """Take jobs on one submission, whose stages are in `folder`, until the block ends."""

    def close(self) -> None: ...


class Grading:
    """Grades any number of folders, one at a time. Use it in a `with` block."""

    def __init__(self, course: Course, stages: Iterable[Stage] | None, host: Host) -> None:
        self.course = course
        # Whether an exception inside a diagnosis stops the grading, or only costs that diagnosis.
        self.is_strict = bool(os.environ.get("OOPDECK_DEBUG"))
        # Whether work that is slow and wrong is marked to the end, or is cut short.
        self.is_unhurried = bool(os.environ.get("OOPDECK_UNHURRIED"))
        # Whether each check earns points, so that a lost task's are worth waiting for in full.
        self.counts_checks = False
        self._stages = course.stages if stages is None else tuple(stages)
        self._host = host

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._host.close()

    def grade(
        self,
        folder: Path,
        stages: Sequence[Stage] | None = None,
        label: str | None = None,
        quick: bool = False,
    ) -> Result:
        """`label` is what the result calls the folder; by default, its name.

        A `quick` result is for showing at once. Its marks are final, but the full one may say more.
        """
        stages = self._stages if stages is None else stages
        with self._marking(folder, stages, quick) as (submission, marking, _):
            marked = {each.result.id: each for each in marking.mark(stages)}
        return _result(submission, [marking.with_advice(marked[s.id]) for s in stages], label)

    def grade_first_unfinished(self, folder: Path, label: str | None = None) -> Result:
        """The first stage that is not right; or, if there is none, every stage."""
        marked: dict[str, MarkedStage] = {}

        def standings(marking: Marking) -> Iterator[tuple[Stage, bool, bool]]:
            for each in marking.mark(self._stages):
                result, marked[each.result.id] = each.result, each
                is_untouched = result.is_untouched and not each.problems
                yield each.job.stage, result.passed and not each.problems, is_untouched

        with self._marking(folder, self._stages) as (submission, marking, _):
            stage = first_unfinished(standings(marking))
        shown = [marked[stage.id]] if stage else marked.values()
        return _result(submission, list(map(marking.with_advice, shown)), label)

    def trace(self, folder: Path, stage: Stage, check_id: str) -> dict[str, Any]:
        """One check, a line at a time, on the foundation that the stage is marked on."""
        with self._marking(folder, [stage], quick=True) as (_, marking, ask):
            (marked,) = marking.mark([stage])
            run = ask(replace(marked.job, purpose="trace", checks=(check_id,)))
        if not run.trace:
            raise OopdeckError(
                "This check cannot be traced: it is one of your instructor's own, or it stops "
                f"Python itself. To see what is known of it, run: oopdeck check {stage.number}"
            )
        return run.trace

    def call(
        self, folder: Path, stage: Stage, function: Function, on_the_reference: bool = False
    ) -> Any:
        """Run `function` beside the student's code, and return its data. None if the process died.

        `on_the_reference` puts the reference in place of the stages that this one builds on.
        """
        with self._marking(folder, [stage]) as (_, marking, ask):
            job = marking.job(stage, on_the_reference)
            return ask(replace(job, purpose="call", function=function, is_experiment=True)).returned

    def audit(self, folder: Path, stage: Stage) -> list[str]:
        """What goes wrong when each of the stage's diagnoses is run on this code."""
        with self._marking(folder, [stage]) as (_, marking, ask):
            return list(dict.fromkeys(ask(replace(marking.job(stage), purpose="audit")).flaws))

    @contextmanager
    def _marking(
        self, folder: Path, stages: Sequence[Stage], quick: bool = False
    ) -> Iterator[tuple[Submission, Marking, Ask]]:
        submission = read_uncompiled(self.course, folder, stages)
        with self._host.visit(submission.root) as ask_the_host:
            ask = holding_for_review(ask_the_host, submission, self.course)
            marking = Marking(
                self.course, submission, ask, quick, self.is_unhurried, self.counts_checks
            )
            yield submission, marking, ask
        if self.is_strict and marking.flaws:
            raise GraderFault(f"A diagnosis went wrong.\n{marking.flaws[0]}")


def _result(submission: Submission, marked: Sequence[MarkedStage], label: str | None) -> Result:
    problems = [*submission.problems.get("", []), *(p for each in marked for p in each.problems)]
    return Result(
        code=label or submission.root.name,
        stages=tuple(each.result for each in marked),
        problems=tuple(dict.fromkeys(problems)),
        notes=tuple(submission.notes),
    )
