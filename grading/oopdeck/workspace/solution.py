"""`oopdeck solution`: the student's files and the reference's, once they are ready to compare."""

from collections.abc import Callable
from pathlib import Path

from ..course import Course, Stage
from ..reports.comparison import Pair
from ..submission import read_reference, read_submission
from .progress import grade_current


def files_to_compare(
    course: Course, workspace: Path, stage: Stage, agrees: Callable[[str], bool]
) -> list[Pair] | None:
    """None if the stage is unfinished and the student would rather keep trying."""
    stage.require_shown()
    task = grade_current(course, workspace, stage).stages[0].next_task
    if task and not agrees(
        f"Task {task.id} ({task.title}) does not pass yet, and you will learn more by finishing "
        f"it.\n`oopdeck hint {stage.number}` gives a smaller step. Show the whole solution anyway?"
    ):
        return None
    theirs = read_submission(course, workspace, [stage]).sources
    return [
        Pair(source.path, theirs[module].text if module in theirs else "", source.text)
        for module, source in read_reference(course, stage).items()
    ]
