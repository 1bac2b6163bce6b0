"""Carries an error forward, as a human marker does: a task pays for its own mistakes alone.

Each check that fails is run again with the faulty tasks put right, and counts if it then passes.
"""

from collections.abc import Sequence
from dataclasses import replace

from ...course import Task
from ..job import PASSED, Ask, Job, Run
from .settings import Settings
from .task_code import is_begun, uses


def carry_forward(ask: Ask, job: Job, run: Run, families: Sequence[Settings]) -> dict[str, str]:
    """Add to `run` the passes in any family's settings. The first is on the foundation of `job`.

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
            shortened = _take_passes(ask, trial, run, task)
            if not run.failing(task.id) or job.history.is_out_of_time:
                return
            if shortened.issuperset(run.failing(task.id)):
                hurried = trial
    if hurried:  # no task is lost to a limit that was shortened to save time
        job.history.restore_limits()
        _take_passes(ask, replace(hurried, stop_at_failure=True), run, task)


def _take_passes(ask: Ask, trial: Job, run: Run, task: Task) -> set[str]:
    """Returns the checks that were stopped at a shortened limit."""
    found = ask(replace(trial, checks=tuple(run.failing(task.id))))
    run.outcomes |= dict.fromkeys(found.passes, PASSED)
    return found.shortened
