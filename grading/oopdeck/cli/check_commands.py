"""The commands that run the checks, or let a student see them run."""

from pathlib import Path
from typing import Annotated

import typer

from .app import STAGE_HELP, OptionalStageName, app, complete_stage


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
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="Show every failure, and all that was printed.")
    ] = False,
    unhurried: Annotated[
        bool, typer.Option("--unhurried", help="Run every check, however slow the code is.")
    ] = False,
) -> None:
    """Grade your code.

    With no stage named, it grades the first that is unfinished.
    """
    from .check import run_check

    raise typer.Exit(run_check(names or [], every, code, reference, as_json, verbose, unhurried))


@app.command(epilog="Example: oopdeck trace 2.3 --html trace.html")
def trace(
    name: OptionalStageName = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page that draws the objects.")
    ] = None,
) -> None:
    """Follow the first failing check, a line at a time."""
    from ..course import find_course
    from ..grader import Grader
    from ..reports.plain_text import harmless
    from ..workspace import trace
    from ..workspace.locate import require_code, require_workspace

    course = find_course()
    stage, task = (course.stage(name), course.task(name)) if name else (None, None)
    code = require_code(require_workspace(course))
    if html:
        trace.require_room_for_a_page(html)
    with Grader(course, [stage] if stage else None) as grader:
        from ..reports.trace_terminal import print_trace  # slow, so while the runner starts

        result = grader.grade(code) if stage else grader.grade_first_unfinished(code)
        try:
            recorded = trace.trace_of(grader, code, result, task)
        except trace.NothingToTrace as reason:
            print(harmless(str(reason)))
            return
    if html:
        trace.write_page(recorded, html)
        print(harmless(f"Wrote {html}. Open it in a browser: {html.resolve().as_uri()}"))
    else:
        print_trace(recorded)


@app.command("try", epilog="Example: oopdeck try 2")
def try_(name: OptionalStageName = None) -> None:
    """Open a Python prompt with your classes loaded.

    Paste the >>> lines of a failure into it, to see the failure happen.
    """
    from ..course import find_course
    from ..workspace.locate import require_workspace
    from ..workspace.trying import try_out

    course = find_course()
    try_out(course, require_workspace(course), course.stage(name) if name else None)
