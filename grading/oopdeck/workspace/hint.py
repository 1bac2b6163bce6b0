"""`oopdeck hint`: one more step each time, for a named task or the first that is not right."""

from pathlib import Path

from ..course import Course, Task
from ..reports.hints import Hints
from ..result import Result
from .state import load_state, save_state


def take_hint(
    course: Course, workspace: Path, result: Result, named: Task | None = None
) -> Hints | None:
    """None if no task needs one, or if the code cannot be loaded: a hint would not help then."""
    candidates = (
        (marked, each)
        for marked in result.counted
        for each in marked.tasks
        if (each.id == named.id if named else each.status != "passed")
    )
    if (chosen := next(candidates, None)) is None:
        return None
    marked, standing = chosen
    if standing.status == "blocked" and result.problems:
        return None
    stage = course.stage(marked.id)
    failure = next(iter(marked.failures(standing)), None)
    cause_in = failure.hint_task if failure and not named else None
    task = stage.task(cause_in or standing.id)
    state = load_state(workspace)
    shown = min(state.hints.get(task.id, 0) + 1, len(task.hints))
    if shown != state.hints.get(task.id, 0):
        state.hints[task.id] = shown
        save_state(workspace, state)
    can_borrow = stage.shows_reference and not course.is_warm_up(stage)
    return Hints(stage, task, shown, failure, bool(named), standing.status == "passed", can_borrow)
