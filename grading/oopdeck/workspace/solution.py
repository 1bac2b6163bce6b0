"""`oopdeck solution`: the student's files and the reference's, once they are ready to compare."""

from collections.abc import Callable
from pathlib import Path

from ..course import Course, Stage, Task
from ..puzzle.fitting import text_of_task
from ..reports.comparison import Pair
from ..submission import read_reference, read_submission
from .progress import grade_current


def files_to_compare(
    course: Course,
    workspace: Path,
    stage: Stage,
    agrees: Callable[[str], bool],
    only: Task | None = None,
) -> list[Pair] | None:
    """None if what was asked for is unfinished, and the student would rather keep trying."""
    stage.require_shown()
    tasks = grade_current(course, workspace, stage).stages[0].tasks
    wanted = (each for each in tasks if only is None or each.id == only.id)
    task = next((each for each in wanted if each.status != "passed"), None)
    if task and not agrees(
        f"Task {task.id} ({task.title}) does not pass yet, and you will learn more by finishing "
        f"it.\n`oopdeck hint {task.id}` and `oopdeck puzzle {task.id}` are smaller steps. "
        f"Show {'its' if only else 'the whole'} solution anyway?"
    ):
        return None
    theirs = read_submission(course, workspace, [stage]).sources
    pairs = []
    for module, source in read_reference(course, stage).items():
        texts = [theirs[module].text if module in theirs else "", source.text]
        if only:
            texts = [text_of_task(stage, only, text) for text in texts]
        if texts[1]:
            pairs.append(Pair(source.path, *texts))
    return pairs
