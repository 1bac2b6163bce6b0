"""The commands for a student who is stuck."""

from typing import Annotated

import typer

from ..reports.plain_text import harmless
from .app import OptionalStageName, StageName, app
from .questions import Yes, asker


@app.command(epilog="Example: oopdeck hint 2")
def hint(name: OptionalStageName = None) -> None:
    """Get a hint for your next task, or for one that you name. Run it again for another."""
    from ..course import find_course
    from ..reports.hints import print_hints, print_how_to_skip
    from ..workspace.hint import take_hint
    from ..workspace.locate import require_workspace
    from ..workspace.progress import grade_current

    course = find_course()
    stage, task = (course.stage(name), course.task(name)) if name else (None, None)
    workspace = require_workspace(course)
    result = grade_current(course, workspace, stage)
    print_hints(course, take_hint(course, workspace, result, task), result)
    print_how_to_skip(course, result)


@app.command(epilog="Example: oopdeck solution 2")
def solution(name: StageName, yes: Yes = False) -> None:
    """Compare a stage or one task with the reference. Until it passes, this asks first."""
    from ..course import find_course
    from ..reports.comparison import print_comparison
    from ..workspace.locate import require_workspace
    from ..workspace.solution import files_to_compare

    course = find_course()
    stage = course.stage(name)
    task = course.task(name)
    pairs = files_to_compare(course, require_workspace(course), stage, asker(yes), task)
    if pairs is None:
        print(f"Not shown. Next: oopdeck hint {stage.number}")
    else:
        print_comparison(stage, pairs, is_whole=task is None)


@app.command(epilog="Example: oopdeck borrow 2")
def borrow(
    name: StageName,
    undo: Annotated[bool, typer.Option("--undo", help="Use your own code again.")] = False,
    yes: Yes = False,
) -> None:
    """Skip a hard stage for now, and use the course's finished version of it.

    Games and notebooks then use the reference for that stage, and for any unfinished stage
    that it needs. Your files and your score stay as they are.
    """
    from ..course import find_course
    from ..workspace import borrow as borrowing
    from ..workspace.locate import require_workspace

    course = find_course()
    stage = course.stage(name)
    act = borrowing.give_back if undo else borrowing.borrow
    print(act(course, require_workspace(course), stage))


@app.command(epilog="Example: oopdeck reset 2")
def reset(
    name: StageName,
    undo: Annotated[bool, typer.Option("--undo", help="Bring your work back.")] = False,
    yes: Yes = False,
) -> None:
    """Start a stage again. Your work is kept in a backup."""
    from ..course import find_course
    from ..workspace import reset as resetting
    from ..workspace.locate import require_workspace

    course = find_course()
    stage = course.stage(name)
    workspace = require_workspace(course)
    if undo:
        print(harmless(resetting.undo_reset(course, workspace, stage)))
    else:
        print(harmless(resetting.reset(course, workspace, stage, asker(yes))))
