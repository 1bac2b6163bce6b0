"""`oopdeck check`."""

from pathlib import Path
from typing import Annotated

import typer

from .app import STAGE_HELP, app, complete_stage


@app.command(epilog="Example: oopdeck check 2")
def check(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[STAGE]...", help=STAGE_HELP, autocompletion=complete_stage),
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Grade every stage.")] = False,
    code: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Grade the stages in this folder.")
    ] = None,
    reference: Annotated[bool, typer.Option("--reference", help="Grade the reference.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Show every failure.")] = False,
) -> None:
    """Grade your code.

    With no stage named, it grades the first that is unfinished.
    """
    import json

    from ..course import load_course
    from ..errors import OopdeckError
    from ..grader import Grader
    from ..submission.find import code_root, require_course_files
    from ..workspace.locate import as_seen_from_here, require_workspace

    course = load_course()
    named = course.select(names or [])
    if code and reference:
        raise OopdeckError("Give --code or --reference, not both.")
    folder = course.solutions if reference else code_root(code or require_workspace(course))
    if code:
        require_course_files(course, folder)
    label = as_seen_from_here(folder)
    with Grader(course, named if named and not every else None) as grader:
        if not as_json:
            from ..reports.terminal import print_result  # slow, so while the runner starts
        if named or every:
            result = grader.grade(folder, label=label)
        else:
            result = grader.grade_first_unfinished(folder, label)
    if as_json:
        print(json.dumps(result.to_json(), indent=1))
    else:
        print_result(result, verbose)
    raise typer.Exit(0 if result.passed else 1)
