"""From a folder to a Result: runs each stage, and sees that a mistake costs only once."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from .course import Course, Stage
from .result import CheckResult, Problem, Result, StageResult, TaskResult
from .runner.job import History, Run
from .runner.supervisor import Runner
from .submission import Source, read_reference, read_submission
from .submission.advice import advise, outline
from .tutor.outcome import Outcome


class Grader:
    """Grades any number of folders, one at a time. Use it in a `with` block.

    Making one starts the runner in the background. Naming `stages` makes that quicker, and
    limits it to those.
    """

    def __init__(self, course: Course, stages: Iterable[Stage] | None = None) -> None:
        self.course = course
        self._stages = course.stages if stages is None else tuple(stages)
        self._runner = Runner(course, course.with_foundations(self._stages))

    def __enter__(self) -> "Grader":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._runner.close()

    def grade(
        self, folder: Path, stages: Sequence[Stage] | None = None, label: str | None = None
    ) -> Result:
        """`label` is what the result calls the folder; by default, its name."""
        stages = self._stages if stages is None else stages
        return _Marking(self._runner, folder, stages).result(stages, label)

    def grade_first_unfinished(self, folder: Path, label: str | None = None) -> Result:
        """The first stage that is not right; or, if there is none, every required stage."""
        marking = _Marking(self._runner, folder, self._stages)
        for stage in self._stages:
            result = marking.result([stage], label)
            own_problems = set(result.problems) - set(marking.general_problems)
            is_left_out = stage.optional and result.stages[0].is_untouched
            if (own_problems or not result.stages[0].passed) and not is_left_out:
                return result
        return marking.result(self._stages, label)


class _Marking:
    """The marking of one submission. No stage is marked twice."""

    def __init__(self, runner: Runner, folder: Path, wanted: Sequence[Stage]) -> None:
        self._runner = runner
        self._course = runner.course
        self._needed = self._course.with_foundations(wanted)
        self._begun: set[str] = set()
        self._submission = read_submission(self._course, folder, wanted)
        self._perfect: dict[str, Run] = {}  # passed in the process of an earlier stage
        self._history = History()
        self._marked: dict[str, tuple[StageResult, list[Problem]]] = {}
        self.general_problems = self._submission.problems.get("", [])

    def result(self, stages: Sequence[Stage], label: str | None) -> Result:
        marked = [self._mark(stage) for stage in stages]
        problems = [*self.general_problems, *(p for _, found in marked for p in found)]
        return Result(
            code=label or self._submission.root.name,
            stages=tuple(result for result, _ in marked),
            problems=tuple(dict.fromkeys(problems)),
            notes=tuple(self._submission.notes),
        )

    def _mark(self, stage: Stage) -> tuple[StageResult, list[Problem]]:
        if stage.id not in self._marked:
            run, mend = self._best_run(stage)
            result = _scored(stage, run, is_begun=bool(self._files(stage)))
            result = replace(result, advice=self._advice(stage))
            if mend:
                result = replace(result, foundation="reference", mend=mend)
            found = run.problems if self._files(stage) else []
            self._marked[stage.id] = result, self._submission.problems.get(stage.id, []) + found
        return self._marked[stage.id]

    def _best_run(self, stage: Stage) -> tuple[Run, str | None]:
        """The run that counts and, if it stood on the reference, what there is to mend."""
        if stage.id in self._perfect:
            return self._perfect[stage.id], None
        earlier = self._course.foundations(stage) if self._files(stage) else ()
        own = None
        if not self._first_fault(s for s in earlier if s.id in self._marked):
            own = self._run(stage)
            is_settled = (own.is_perfect and not own.problems) or _is_untouched(stage, own)
            if is_settled or not self._first_fault(earlier):
                return own, None
        borrowed = self._run(stage, on_reference=True)
        if _is_untouched(stage, borrowed):
            return borrowed, None
        # Against full marks, the first failure settles it, and a loop is not waited for again.
        own = own or self._run(stage, stop_at_failure=borrowed.is_perfect)
        if own.is_perfect or own == borrowed or _merit(stage, own) > _merit(stage, borrowed):
            return own, None
        # On a tie too, since these failures are then this stage's own, and not the earlier one's.
        return borrowed, self._first_fault(earlier)

    def _first_fault(self, stages: Iterable[Stage]) -> str | None:
        for stage in stages:
            result, problems = self._mark(stage)
            if task := result.next_task:
                return f"task {task.id} ({task.title})"
            if problems:
                return problems[0].where
        return None

    def _run(self, stage: Stage, on_reference: bool = False, stop_at_failure: bool = False) -> Run:
        sources = dict(self._submission.sources)
        for earlier in self._course.foundations(stage) if on_reference else ():
            sources.pop(earlier.id, None)  # its __init__.py
            sources.update(read_reference(self._course, earlier))
        self._begun.add(stage.id)
        later = (s for s in self._needed if s.number > stage.number and s.id not in self._begun)
        then = [] if on_reference else [s for s in later if self._files(s)]
        root = self._submission.root
        runs = self._runner.run(stage, sources, root, self._history, stop_at_failure, then)
        run = runs.pop(stage.id)
        self._perfect.update(runs)
        self._begun.update(runs)
        return run

    def _files(self, stage: Stage) -> list[Source]:
        sources = self._submission.sources
        return [sources[module] for module in stage.modules if module in sources]

    def _advice(self, stage: Stage) -> tuple[Problem, ...]:
        earlier = [file for s in self._course.foundations(stage) for file in self._files(s)]
        return tuple(advise(self._files(stage), earlier, _reference_bases(self._course, stage)))


@cache
def _reference_bases(course: Course, stage: Stage) -> dict[str, list[str]]:
    return {
        cls.name: cls.bases
        for each in course.with_foundations([stage])
        for name in each.files
        for cls in outline((course.solutions / each.id / name).read_text(encoding="utf-8"))
    }


def _is_untouched(stage: Stage, run: Run) -> bool:
    """Whether every check stopped at a marker of this stage, so that no foundation matters."""
    outcomes = run.outcomes.values()
    return all(o.status == "todo" and stage.id in (o.where or "") for o in outcomes)


def _merit(stage: Stage, run: Run) -> tuple[int, int]:
    passes = run.passes
    failing = {check.task for check in run.checks if check.id not in passes}
    return sum(task.points for task in stage.tasks if task.id not in failing), len(passes)


def _scored(stage: Stage, run: Run, is_begun: bool) -> StageResult:
    absent = Outcome("todo", f"Still to do: there are no files for {stage.id}.", stage.id)
    checks = tuple(
        CheckResult(
            check.id,
            check.task,
            check.title,
            **vars(run.outcomes[check.id] if is_begun else absent),
        )
        for check in run.checks
    )
    tasks = []
    for task in stage.tasks:
        failing = [c.status for c in checks if c.task == task.id and c.status != "passed"]
        status = sorted(failing, key=lambda status: status == "todo")[0] if failing else "passed"
        tasks.append(
            TaskResult(task.id, task.title, 0 if failing else task.points, task.points, status)
        )
    return StageResult(stage.id, stage.title, tuple(tasks), checks, optional=stage.optional)
