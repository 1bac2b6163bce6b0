"""Carries an error forward, as a human marker does: a task pays for its own mistakes alone.

A task that fails is marked again with the faulty tasks put right, and keeps its best result.
"""

from collections.abc import Sequence
from dataclasses import replace

from ...course import Task
from ..job import PASSED, Ask, Job, Run
from .settings import Settings
from .task_code import is_begun, uses


def carry_forward(ask: Ask, job: Job, run: Run, families: Sequence[Settings]) -> dict[str, str]:
    """Give each task in `run` its best result in any of the families' settings.

    Returns the tasks that this has earned, each with the faulty task that was put right for it.
    """
    carried: dict[str, str] = {}
    faulty: list[Task] = []
    files = [job.sources[module] for module in job.stage.modules if module in job.sources]
    failing = [task for task in job.stage.tasks if run.failing(task.id)]
    for place, task in enumerate(failing):
        others = []
        # A check that words its own outcome marks the student's tests, and not their classes.
        if is_begun(task, files) and not run.worded & {*run.failing(task.id)}:
            later = [other for other in failing[place + 1 :] if uses(task, other, files)]
            others = later + faulty
            _try_again(ask, job, run, task, others, families)
        if run.failing(task.id):
            faulty.append(task)
        elif others:
            carried[task.id] = others[-1].id
    return carried


def _try_again(
    ask: Ask, job: Job, run: Run, task: Task, others: list[Task], families: Sequence[Settings]
) -> None:
    job = replace(job, purpose="trial", known={}, stop_at_failure=False)
    hurried = job if run.shortened.issuperset(run.failing(task.id)) else None
    for family in families:
        for sources in family.of(task, others):
            trial = replace(job, sources=sources)
            shortened = _try(ask, trial, run, task)
            if not run.failing(task.id) or job.history.is_out_of_time:
                return
            if shortened.issuperset(run.failing(task.id)):
                hurried = trial
    if hurried:  # no task is lost to a limit that was shortened to save time
        job.history.restore_limits()
        _try(ask, replace(hurried, stop_at_failure=True), run, task)


def run_the_shortened_in_full(ask: Ask, job: Job, run: Run) -> None:
    """Where each check earns points, even a task that is lost needs a true result for each."""
    trial = replace(job, purpose="trial", known={}, stop_at_failure=False)
    for task in job.stage.tasks:
        checks = [check for check in run.failing(task.id) if check in run.shortened]
        for check in checks:
            if job.history.is_out_of_time:
                return
            job.history.restore_limits()
            if ask(replace(trial, checks=(check,))).passes:
                run.outcomes[check] = PASSED


def _try(ask: Ask, trial: Job, run: Run, task: Task) -> set[str]:
    """Returns the checks that were stopped at a shortened limit."""
    failing = run.failing(task.id)
    found = ask(replace(trial, checks=tuple(failing)))
    others = tuple(c.id for c in run.checks if c.task == task.id and c.id not in failing)
    if found.passes and others:  # another task's mistake may have been hiding this one's
        found.add(ask(replace(trial, checks=others, stop_at_failure=False)))
    run.keep_the_better(task.id, found)
    return found.shortened
