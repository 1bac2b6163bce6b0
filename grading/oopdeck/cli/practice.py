"""The commands that ask a student to think about code, and not to write it."""

from typing import Annotated

import typer

from .app import OptionalStageName, app


@app.command(epilog="Example: oopdeck quiz 3")
def quiz(
    name: OptionalStageName = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Repeat a quiz.")] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the questions and answers as JSON; ask nothing.")
    ] = False,
) -> None:
    """Answer about five questions on your own code. It costs no points."""
    from ..course import find_course
    from ..workspace.locate import require_workspace
    from ..workspace.quiz import run_quiz

    course = find_course()
    stage = course.stage(name) if name else None
    run_quiz(course, require_workspace(course), stage, seed, as_json)


@app.command(epilog="Example: oopdeck puzzle 2.1")
def puzzle(
    name: Annotated[
        str | None,
        typer.Argument(metavar="TASK", help="A task, such as 2.1. By default, your next one."),
    ] = None,
) -> None:
    """Put one task's lines in order: more help than a hint, and less than the solution."""
    from ..course import find_course
    from ..workspace.locate import require_workspace
    from ..workspace.puzzle import run_puzzle

    course = find_course()
    stage, task = (course.stage(name), course.task(name)) if name else (None, None)
    run_puzzle(course, require_workspace(course), stage, task)
