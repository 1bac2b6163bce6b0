"""From a submission to its stages' results, in one pass from the first stage to the last."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ...advising import advice_on, placed_remarks
from ...course import Course, Stage
from ...course.skeleton import unstarted_tasks
from ...result import CUT_SHORT, CheckResult, StageResult, TaskResult
from ...submission import Problem, Source, Submission, read_reference
from ...submission.read import compile_stage
from ...tutor.outcome import Outcome
from ..history import History
from ..job import REFERENCE, Ask, Job, Run

AS_SUPPLIED = "is still as it was supplied: read the note at its top."


class Marked(NamedTuple):
    result: StageResult
    problems: list[Problem]
    job: Job  # whose verdict counted


class Marking:
    def __init__(
        self,
        course: Course,
        submission: Submission,
        ask: Ask,
        quick: bool,
        is_unhurried: bool = True,
    ) -> None:
        self.flaws: list[str] = []
        self._course = course
        self._submission = submission
        self._ask = ask
        self._quick = quick
        self._history = History(is_unhurried=is_unhurried)
        self._advice: dict[str, list[Problem]] = {}
        self._to_come: list[Stage] = []
        self._is_cut_short = False

    def mark(self, wanted: Sequence[Stage]) -> Iterator[Marked]:
        faults: dict[str, str | None] = {}  # by stage: the first thing to mend in it
        self._to_come = list(self._course.with_foundations(wanted))
        while self._to_come:
            stage = self._to_come.pop(0)
            beneath = (faults[earlier.id] for earlier in self._course.foundations(stage))
            mend = next(filter(None, beneath), None)
            if stage in wanted:
                marked = self._mark(stage, mend)
                faults[stage.id] = _first_fault(marked.result, marked.problems)
                yield self._owning_up(marked)
            else:
                faults[stage.id] = mend or self._look_for_a_fault(stage)

    def _owning_up(self, marked: Marked) -> Marked:
        """Say so at the first stage that may have lost points only for want of time."""
        result, history = marked.result, self._history
        wrong = [task for task in result.tasks if task.status not in ("passed", "todo")]
        is_in_doubt = history.is_out_of_time and not (result.passed or result.is_untouched)
        is_in_doubt |= history.is_short_of_time and len(wrong) > 1  # a repair might carry one
        if self._is_cut_short or not is_in_doubt:
            return marked
        self._is_cut_short = True
        return marked._replace(
            problems=[*marked.problems, Problem(result.id, CUT_SHORT, needs_review=True)]
        )

    def _look_for_a_fault(self, stage: Stage) -> str | None:
        """In a stage that is only built on, and so needs no explaining."""
        job = replace(self.job(stage), purpose="trial")
        run = self._ask(job, self._compile_ahead)
        return _first_fault(_scored(stage, run, {}), self._problems(stage, run))

    def _mark(self, stage: Stage, mend: str | None) -> Marked:
        job = self.job(stage)
        if not self._files(stage):
            run = self._ask(job)
            absent = Outcome("todo", f"Still to do: there are no files for {stage.id}.", stage.id)
            run.outcomes = {check.id: absent for check in run.checks}
            return Marked(_scored(stage, run, {}), self._problems(stage, run), job)
        run = self._verdict(replace(job, stop_at_failure=mend is not None))
        if mend is None or run.is_perfect:
            return self._settled(job, run)
        borrowing = self.job(stage, on_the_reference=True)
        borrowed = self._verdict(borrowing)
        if _is_untouched(stage, borrowed):
            return self._settled(borrowing, borrowed)
        if not borrowed.is_perfect:
            run.add(self._verdict(replace(job, known=run.statuses)))
            if run.outcomes == borrowed.outcomes and run.problems == borrowed.problems:
                return self._settled(job, run)
        is_own_better = _merit(stage, run) > _merit(stage, borrowed)
        # On a tie too, since these failures are then this stage's own, and not the earlier one's.
        marked = self._settled(borrowing, borrowed)
        if is_own_better and (own := self._settled(job, run)).result.score >= marked.result.score:
            return own
        return marked._replace(result=replace(marked.result, foundation="reference", mend=mend))

    def _settled(self, job: Job, run: Run) -> Marked:
        carried: dict[str, str] = {}
        if not run.is_perfect and not _is_untouched(job.stage, run):
            from .carrying import Settling

            settling = Settling(self._ask, job, run, read_reference(self._course, job.stage))
            settling.settle()
            carried = settling.carried
        self.flaws += run.flaws
        result = _scored(job.stage, run, carried)
        if not result.is_untouched:
            remarks = placed_remarks(job.stage, self._submission.sources, run.remarks)
            advice = dict.fromkeys(self._advice_on(job.stage) + remarks)
            result = replace(result, advice=tuple(advice))
        return Marked(result, self._problems(job.stage, run), job)

    def _advice_on(self, stage: Stage) -> list[Problem]:
        if stage.id not in self._advice:
            self._advice[stage.id] = advice_on(self._course, stage, self._submission.sources)
        return self._advice[stage.id]

    def _compile_ahead(self) -> None:
        for stage in self._to_come[:1]:
            compile_stage(self._submission, stage)

    def _work_ahead(self, stage: Stage) -> None:
        """What will be needed once the stage's verdict is in, and need not wait for it."""
        self._advice_on(stage)
        self._compile_ahead()

    def job(self, stage: Stage, on_the_reference: bool = False) -> Job:
        compile_stage(self._submission, stage)
        sources, reference = dict(self._submission.sources), {}
        for earlier in self._course.foundations(stage):
            reference.update(read_reference(self._course, earlier))
            if on_the_reference:
                sources.pop(earlier.id, None)  # its __init__.py
        if on_the_reference:
            # So that no message takes one of its lines for the student's.
            sources |= {m: replace(s, path=REFERENCE + s.path) for m, s in reference.items()}
        checks = None if self._files(stage) else ()
        search = not self._quick
        return Job(
            "verdict", stage, sources, self._history, checks, search=search, reference=reference
        )

    def _files(self, stage: Stage) -> list[Source]:
        sources = self._submission.sources
        return [sources[module] for module in stage.modules if module in sources]

    def _problems(self, stage: Stage, run: Run) -> list[Problem]:
        return self._submission.problems.get(stage.id, []) + run.problems

    def _verdict(self, job: Job) -> Run:
        """A task whose starter file is as it was supplied is not started, whatever that does."""
        stage = job.stage
        texts = {
            source.module.partition(".")[2] + ".py": source.text for source in self._files(stage)
        }
        unstarted = unstarted_tasks(stage, texts)
        job = replace(job, left_out=frozenset(unstarted))
        run = self._ask(job, partial(self._work_ahead, stage))
        for check in run.checks:
            if name := unstarted.get(check.task):
                marker = stage.task(check.task).marker
                words = f"Still to do: {marker}. {name} {AS_SUPPLIED}"
                run.outcomes[check.id] = Outcome("todo", words, f"{stage.id}/{name}:1")
        return run


def first_unfinished(stages: Iterable[tuple[Stage, bool, bool]]) -> Stage | None:
    """Of stages in order, each with whether it is right and whether it is untouched.

    An optional stage counts once it is begun. One that comes before the required stages is the
    place to start, but only until any of those is begun.
    """
    offered = first = None
    is_leading = True
    for stage, is_right, is_untouched in stages:
        is_leading &= stage.optional
        if is_leading:
            offered = offered or (None if is_right else stage)
            continue
        if not is_untouched:
            offered = None
        if not is_right and not (stage.optional and is_untouched):
            first = first or stage
        if first and not offered:
            break
    return offered or first


def _first_fault(result: StageResult, problems: list[Problem]) -> str | None:
    if task := result.next_task:
        return f"task {task.id} ({task.title})"
    return problems[0].where if problems else None


def _is_untouched(stage: Stage, run: Run) -> bool:
    """Whether every check stopped at a marker of this stage, so that no foundation matters."""
    outcomes = run.outcomes.values()
    return all(o.status == "todo" and stage.id in (o.where or "") for o in outcomes)


def _merit(stage: Stage, run: Run) -> tuple[int, int]:
    return sum(task.points for task in stage.tasks if not run.failing(task.id)), len(run.passes)


def _scored(stage: Stage, run: Run, carried: dict[str, str]) -> StageResult:
    """Only a recorded pass earns points."""
    not_run = Outcome("failed")
    checks = tuple(
        CheckResult(check.id, check.task, check.title, **vars(run.outcomes.get(check.id, not_run)))
        for check in run.checks
    )
    tasks = []
    for task in stage.tasks:
        failing = [c.status for c in checks if c.task == task.id and c.status != "passed"]
        status = sorted(failing, key=lambda status: status == "todo")[0] if failing else "passed"
        score = 0 if failing else task.points
        tasks.append(
            TaskResult(task.id, task.title, score, task.points, status, carried.get(task.id))
        )
    return StageResult(stage.id, stage.title, tuple(tasks), checks, optional=stage.optional)
