"""The commands that go with the notebooks."""

from typing import Annotated

import typer

from .app import OptionalStageName, app, complete_stage


@app.command(epilog="Example: oopdeck diagram 5")
def diagram(
    name: OptionalStageName = None,
    mermaid: Annotated[bool, typer.Option("--mermaid", help="Print Mermaid, not a tree.")] = False,
) -> None:
    """Draw your classes, with their members and overrides. Your code is not run."""
    from ..course import find_course
    from ..diagram import read_stages
    from ..reports.diagram import print_diagram
    from ..workspace.locate import as_seen_from_here, require_workspace

    course = find_course()
    stages = course.stages if name is None else [course.stage(name)]
    code = require_workspace(course) / "stages"
    print_diagram(read_stages(course, code, stages), as_seen_from_here(code), mermaid)


@app.command(
    epilog="Example: oopdeck notebook 3", context_settings={"ignore_unknown_options": True}
)
def notebook(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="STAGE",
            help="Open this stage's lesson, and not the first.",
            autocompletion=complete_stage,
        ),
    ] = None,
) -> None:
    """Open the lessons in JupyterLab. Other options, such as --no-browser, are passed on to it."""
    from ..course import find_course
    from ..notebook.lab import open_lessons
    from ..workspace.locate import require_workspace

    course = find_course()
    options = list(words or [])
    stage = course.stage(options.pop(0)) if options and not options[0].startswith("-") else None
    open_lessons(course, require_workspace(course), stage, options)
