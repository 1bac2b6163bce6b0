"""Carries an error forward within a stage, as a human marker does.

The first task that fails pays for its mistake. The tasks after it are tried again with that mistake
put right, and count if they then pass. Nothing ever stands in for what a task itself asks for.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from ...analysis import syntax
from ...course import Task
from ...submission.model import Source
from ..job import PASSED, Ask, Job, Repair, Run
from .stand_ins import rewritten, with_stand_ins

# Worded by the engine, and costly to run again.
FINAL = ("memory-used-up", "file-grows-for-ever", "breakpoint-left-in")
Sources = Mapping[str, Source]


class Settling:
    """Takes a stage's verdict, a task at a time, to its diagnoses and its final score."""

    def __init__(self, ask: Ask, job: Job, run: Run, reference: Sources) -> None:
        self.carried: dict[str, str] = {}  # by task: the faulty task that was put right for it
        self._ask = ask
        self._job = replace(job, known=run.statuses, stop_at_failure=False)
        self._run = run
        self._reference = reference
        self._faulty: list[Task] = []
        self._repairs: list[Repair] = []

    def settle(self) -> None:
        waiting = [task for task in self._job.stage.tasks if self._run.failing(task.id)]
        while waiting:
            self._faulty.append(waiting.pop(0))
            repair = self._diagnose(self._faulty[-1])
            may_carry = self._job.history.may_experiment
            dependants = [task for task in waiting if may_carry and self._is_written(task)]
            for touched, make in self._ways_round(repair) if dependants else ():
                tasks = [task for task in dependants if not _overlap(touched, task.writes)]
                for task in self._passing(tasks, make()) if tasks else ():
                    self._carry(task)
                    dependants.remove(task)
                    waiting.remove(task)
                if not (dependants and self._job.history.may_experiment):
                    break

    def _diagnose(self, task: Task) -> Repair | None:
        run = self._run
        private = {check.id for check in run.checks if check.is_private}
        explained = {c for c, outcome in run.outcomes.items() if outcome.misconception in FINAL}
        left_alone = private | explained | run.fatal | run.worded
        checks = tuple(
            check
            for check in run.failing(task.id)
            if check not in left_alone and run.outcomes[check].status not in ("todo", "blocked")
        )
        if not checks or self._job.history.is_out_of_time:
            return None
        reference = {**self._job.reference, **self._reference}
        found = self._ask(
            replace(self._job, purpose="diagnosis", checks=checks, reference=reference)
        )
        run.flaws += found.flaws
        for check, outcome in found.outcomes.items():
            if check in checks and outcome.status == run.outcomes[check].status:
                run.outcomes[check] = outcome
        return found.repair

    def _is_written(self, task: Task) -> bool:
        """Whether there is any work of the student's to mark."""
        failing = self._run.failing(task.id)
        if self._run.worded & set(failing):
            return False
        if any(task.marker in self._run.outcomes[check].message for check in failing):
            return False
        marker = f'NotImplementedError("{task.marker}")'
        own = (self._job.sources.get(module) for module in self._job.stage.modules)
        return not any(source and marker in source.text for source in own)

    def _ways_round(
        self, repair: Repair | None
    ) -> Iterator[tuple[set[str], Callable[[], Sources]]]:
        """Each way to put the faulty tasks right, the least first, and the names it touches."""
        stage, sources = self._job.stage, self._job.sources
        if repair and repair.module in sources:
            self._repairs.append(repair)
            yield {_name_at(each, sources) for each in self._repairs}, self._with_repairs
        so_far = stage.tasks[: stage.tasks.index(self._faulty[-1]) + 1]
        later = _writes(stage.tasks[len(so_far) :])
        faulty, earlier = (
            {n for n in _with_constructors(_writes(tasks), later) if not _overlap({n}, later)}
            for tasks in (self._faulty, so_far)
        )
        classes = {name.partition(".")[0] for name in _writes(so_far)}
        finished = {name for name in classes if not _overlap({name}, later)}
        ways = [faulty, finished | faulty, earlier, classes]
        for position, names in enumerate(ways):
            if names and names not in ways[:position]:
                yield names, partial(with_stand_ins, sources, self._reference, sorted(names))

    def _with_repairs(self) -> Sources:
        texts: dict[str, str] = {}
        for module, start, end, text in sorted(set(self._repairs), reverse=True):
            before = texts.get(module, self._job.sources[module].text)
            texts[module] = before[:start] + text + before[end:]
        return {
            name: rewritten(source, texts[source.module]) if source.module in texts else source
            for name, source in self._job.sources.items()
        }

    def _passing(self, tasks: Sequence[Task], sources: Sources) -> list[Task]:
        ids = [task.id for task in tasks]
        checks = tuple(check for task in ids for check in self._run.failing(task))
        trial = replace(self._job, purpose="trial", checks=checks, known={}, is_experiment=True)
        passes = self._ask(replace(trial, sources=sources)).passes
        return [task for task in tasks if passes >= set(self._run.failing(task.id))]

    def _carry(self, task: Task) -> None:
        self.carried[task.id] = self._faulty[-1].id
        for check in self._run.failing(task.id):
            self._run.outcomes[check] = PASSED


def _writes(tasks: Sequence[Task]) -> list[str]:
    return [name for task in tasks for name in task.writes]


def _with_constructors(names: Sequence[str], later: Sequence[str]) -> list[str]:
    """Of a class to which later tasks add methods, only the constructor can be replaced."""
    return [f"{n}.__init__" if "." not in n and _overlap({n}, later) else n for n in names]


def _overlap(names: set[str], others: Sequence[str]) -> bool:
    """Whether any is one of the others, or a class and one of its methods."""
    pairs = ((f"{name}.", f"{other}.") for name in names for other in others)
    return any(one.startswith(other) or other.startswith(one) for one, other in pairs)


def _name_at(repair: Repair, sources: Sources) -> str:
    """The function or the class that a repair is in; "" for a line outside any."""
    source = sources[repair.module]
    line = source.text.count("\n", 0, repair.start) + 1
    if function := syntax.function_at(source, line):
        return function.name
    holders = (c for c in syntax.classes(source) if c.lineno <= line <= (c.end_lineno or 0))
    return next((f"{cls.name}.__init__" for cls in holders), "")
