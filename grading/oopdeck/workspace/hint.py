"""`oopdeck hint`: one more step each time, for the first task that is not right."""

from pathlib import Path

from ..course import Course
from ..reports.hints import Hints
from ..result import Result
from .state import load_state, save_state


def take_hint(course: Course, workspace: Path, result: Result) -> Hints | None:
    """None if no task needs one, or if the code cannot be loaded: a hint would not help then."""
    marked = next((stage for stage in result.counted if not stage.passed), None)
    if marked is None or marked.next_task is None:
        return None
    if marked.next_task.status == "blocked" and result.problems:
        return None
    stage = course.stage(marked.id)
    task = stage.task(marked.next_task.id)
    state = load_state(workspace)
    shown = min(state.hints.get(task.id, 0) + 1, len(task.hints))
    if shown != state.hints.get(task.id, 0):
        state.hints[task.id] = shown
        save_state(workspace, state)
    return Hints(stage, task, shown, marked.failures(marked.next_task)[0].where)
