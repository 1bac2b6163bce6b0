"""From a submission to its stages' results, by the rule that docs/grading.md states."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from ...advising import advice_on, placed_remarks
from ...course import Course, Stage
from ...course.skeleton import unstarted_tasks
from ...result import CUT_SHORT, CheckResult, StageResult, TaskResult
from ...submission import Problem, Source, Submission, read_reference
from ...submission.read import compile_stage
from ...tutor.outcome import Outcome
from ..history import History
from ..job import PASSED, Ask, Job, Run

if TYPE_CHECKING:
    from .settings import Settings  # code that passes has no need of it

AS_SUPPLIED = "is still as it was supplied: read the note at its top."
ONLY_ON_THEIR_OWN = (
    "This stage passes on the course's earlier stages, so it loses no points. With your own, "
    "this goes wrong, and it may stop your game too:\n"
)
# Worded by the engine, and costly to run again.
NEEDS_NO_DIAGNOSIS = "memory-used-up", "file-grows-for-ever", "breakpoint-left-in"


class MarkedStage(NamedTuple):
    result: StageResult
    problems: list[Problem]
    job: Job  # whose failures are shown


class Marking:
    def __init__(
        self,
        course: Course,
        submission: Submission,
        ask: Ask,
        quick: bool,
        is_unhurried: bool = True,
        counts_checks: bool = False,
    ) -> None:
        self.flaws: list[str] = []
        self._course = course
        self._submission = submission
        self._ask = ask
        self._quick = quick
        self._is_unhurried = is_unhurried
        self._counts_checks = counts_checks
        self._histories: dict[str, History] = {}
        # By stage: the first thing to fix in it, or in one that it builds on.
        self._faults: dict[str, str | None] = {}
        self._advice: dict[str, list[Problem]] = {}
        self._wanted: Sequence[Stage] = ()
        self._to_come: list[Stage] = []

    def mark(self, wanted: Sequence[Stage]) -> Iterator[MarkedStage]:
        self._wanted, self._to_come = wanted, list(self._course.with_foundations(wanted))
        while self._to_come:
            stage = self._to_come.pop(0)
            beneath = (self._faults[earlier.id] for earlier in self._course.foundations(stage))
            self._faults[stage.id] = mend = next(filter(None, beneath), None)
            if stage in wanted:
                yield self._mark(stage, mend)
            elif not mend:  # it is only built on, and so needs no explaining
                self._note_a_fault(stage, self._verdict(replace(self.job(stage), purpose="trial")))

    def with_advice(self, marked: MarkedStage) -> MarkedStage:
        """With what is found by reading the code. Only a stage that is shown needs that."""
        result = marked.result
        if result.is_untouched:
            return marked
        advice = dict.fromkeys([*result.advice, *self._advice_on(marked.job.stage)])
        return marked._replace(result=replace(result, advice=tuple(advice)))

    def job(self, stage: Stage, on_the_reference: bool = False) -> Job:
        compile_stage(self._submission, stage)
        foundations = self._course.foundations(stage)
        sources, reference = dict(self._submission.sources), {}
        for earlier in foundations:
            reference.update(read_reference(self._course, earlier))
            if on_the_reference and earlier.has_reference:
                sources.pop(earlier.id, None)  # its __init__.py
        if on_the_reference:
            from .reference import foundation_for

            sources.update(foundation_for(self._course, stage))
        if stage.id not in self._histories:
            beneath = [self._histories[e.id] for e in foundations if e.id in self._histories]
            self._histories[stage.id] = History.after(beneath, self._is_unhurried)
        history, search = self._histories[stage.id], not self._quick
        return Job("verdict", stage, sources, history, search=search, reference=reference)

    def _mark(self, stage: Stage, mend: str | None) -> MarkedStage:
        job = self.job(stage)
        run = self._verdict(replace(job, stop_at_failure=mend is not None))
        self._note_a_fault(stage, run)
        is_on_the_reference, carried, advice = False, {}, []
        if not run.is_perfect and self._files(stage):
            own = run
            job, run, is_on_the_reference = self._on_either_foundation(job, own, mend)
            if is_on_the_reference and not mend:
                advice = _what_their_foundation_breaks(own, run)
                mend = self._faults[stage.id] = "your earlier stages"
            if not run.is_perfect and not _is_untouched(stage, run):
                known = run.statuses
                carried = self._carry_forward(job, run, mend)
                self._diagnose(replace(job, known=known), run)
                if self._counts_checks and run.shortened:
                    from .carrying import run_the_shortened_in_full

                    run_the_shortened_in_full(self._ask, job, run)
                self._give_nothing_for_stubs(stage, run)
        result = _scored(stage, run, carried)
        if is_on_the_reference:
            result = replace(result, foundation="reference", mend=mend)
        problems = self._problems(stage, run)
        if not result.is_untouched:
            advice += placed_remarks(stage, self._submission.sources, run.remarks)
            result = replace(result, advice=tuple(dict.fromkeys(advice)))
            if job.history.is_out_of_time and not result.passed:
                problems.append(Problem(stage.id, CUT_SHORT, needs_review=True))
        self.flaws += run.flaws
        return MarkedStage(result, problems, job)

    def _on_either_foundation(self, job: Job, own: Run, mend: str | None) -> tuple[Job, Run, bool]:
        """The job whose failures are shown, its run with each task's better result, and whether
        the reference's earlier stages made any difference."""
        stage = job.stage
        if not mend and (not job.reference or _is_untouched(stage, own)):
            return job, own, False
        borrowing = self.job(stage, on_the_reference=True)
        if not mend:
            failing = tuple(check.id for check in own.checks if check.id not in own.passes)
            if not self._verdict(replace(borrowing, purpose="trial", checks=failing)).passes:
                return job, own, False
            # The reference would hide that, and it is this stage's own mistake.
            if self._settings(job, own).overwrites_its_foundation():
                return job, own, False
        borrowed = self._verdict(borrowing)
        if _is_untouched(stage, borrowed):
            return borrowing, borrowed, False
        if not borrowed.is_perfect:
            own.add(self._verdict(replace(job, known=own.statuses)))
            if own.outcomes == borrowed.outcomes and own.problems == borrowed.problems:
                return job, own, False
        may_quote = all(earlier.shows_reference for earlier in self._course.foundations(stage))
        before = len(own.passes)
        # On a tie too, since these failures are then this stage's own, and not the earlier one's.
        if borrowed.is_perfect or (may_quote and len(borrowed.passes) >= before):
            for task in stage.tasks:
                borrowed.keep_the_better(task.id, own)
            return borrowing, borrowed, True
        for task in stage.tasks:
            own.keep_the_better(task.id, borrowed)
        return job, own, len(own.passes) > before

    def _carry_forward(self, job: Job, run: Run, mend: str | None) -> dict[str, str]:
        stage = job.stage
        failing = {check.task for check in run.checks if check.id not in run.passes}
        if len(failing) == 1 and not (mend or run.shortened):
            return {}
        from .carrying import carry_forward

        own = self.job(stage)
        if not mend:
            return carry_forward(self._ask, job, run, [self._settings(own, run)])
        families = [self._settings(self.job(stage, on_the_reference=True), run)]
        theirs = self._settings(own, run)
        if not all(e.has_reference for e in self._course.foundations(stage)):
            families.append(theirs)
        elif theirs.leans_on_its_foundation():
            families += [theirs, self._settings(own, run, replaces_foundation=True)]
        return carry_forward(self._ask, job, run, families)

    def _settings(self, job: Job, run: Run, replaces_foundation: bool = False) -> "Settings":
        from .reference import reference_for
        from .settings import Settings

        stopped = {problem.where.partition(":")[0] for problem in run.problems}
        reference = reference_for(self._course, job.stage)
        return Settings(reference, job.sources, stopped, replaces_foundation)

    def _give_nothing_for_stubs(self, stage: Stage, run: Run) -> None:
        """An empty method passes any check that only asks it to do no harm."""
        from .task_code import is_a_stub

        for task in stage.tasks:
            passes = run.passes & {check.id for check in run.checks if check.task == task.id}
            if passes and run.failing(task.id) and is_a_stub(task, self._files(stage)):
                first = run.outcomes.get(run.failing(task.id)[0], PASSED)
                todo = Outcome("todo", f"Still to do: {task.marker}", first.where)
                run.outcomes |= dict.fromkeys(passes, todo)

    def _diagnose(self, job: Job, run: Run) -> None:
        """On the tutor's own allowance of time. It rewords outcomes, and changes no status."""
        reference = {**job.reference, **read_reference(self._course, job.stage)}
        history = History.after([job.history], self._is_unhurried)
        history.has_failed = True
        job = replace(job, purpose="diagnosis", history=history, reference=reference)
        left_alone = {check.id for check in run.checks if check.is_private} | run.fatal | run.worded
        for check, outcome in run.outcomes.items():
            if outcome.status in ("todo", "blocked") or outcome.misconception in NEEDS_NO_DIAGNOSIS:
                left_alone.add(check)
        for task in job.stage.tasks:
            checks = tuple(check for check in run.failing(task.id) if check not in left_alone)
            if checks and not history.is_out_of_time:
                found = self._ask(replace(job, checks=checks))
                run.flaws += found.flaws
                for check, outcome in found.outcomes.items():
                    if check in checks and outcome.status == run.outcomes[check].status:
                        run.outcomes[check] = outcome

    def _note_a_fault(self, stage: Stage, run: Run) -> None:
        if not self._faults[stage.id]:
            tasks = [f"task {t.id} ({t.title})" for t in stage.tasks if run.failing(t.id)]
            places = [problem.where for problem in self._problems(stage, run)]
            self._faults[stage.id] = next(iter(tasks + places), None)

    def _advice_on(self, stage: Stage) -> list[Problem]:
        if stage.id not in self._advice:
            self._advice[stage.id] = advice_on(self._course, stage, self._submission.sources)
        return self._advice[stage.id]

    def _work_ahead(self) -> None:
        """While the host is busy. The next stage's checks wait for its code, so that is first."""
        if self._to_come:
            compile_stage(self._submission, self._to_come[0])
        else:
            for stage in self._wanted:
                self._advice_on(stage)

    def _files(self, stage: Stage) -> list[Source]:
        sources = self._submission.sources
        return [sources[module] for module in stage.modules if module in sources]

    def _problems(self, stage: Stage, run: Run) -> list[Problem]:
        return self._submission.problems.get(stage.id, []) + run.problems

    def _verdict(self, job: Job) -> Run:
        """A task whose starter file is as it was supplied is not started, whatever that does."""
        stage = job.stage
        texts = {each.module.partition(".")[2] + ".py": each.text for each in self._files(stage)}
        if not texts:
            run = self._ask(replace(job, checks=()))
            absent = Outcome("todo", f"Still to do: there are no files for {stage.id}.", stage.id)
            run.outcomes = {check.id: absent for check in run.checks}
            return run
        unstarted = unstarted_tasks(stage, texts)
        job = replace(job, left_out=frozenset(unstarted))
        run = self._ask(job, self._work_ahead)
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


def _what_their_foundation_breaks(own: Run, borrowed: Run) -> list[Problem]:
    for check, outcome in own.outcomes.items():
        if outcome.status != "passed" and check in borrowed.passes:
            return [Problem(outcome.where or "", ONLY_ON_THEIR_OWN + outcome.message)]
    return []


def _is_untouched(stage: Stage, run: Run) -> bool:
    """Whether every check stopped at a marker of this stage, so that no foundation matters."""
    outcomes = run.outcomes.values()
    return all(o.status == "todo" and stage.id in (o.where or "") for o in outcomes)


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
