"""The commands that bring the course's files in, and send the student's work out."""

from pathlib import Path
from typing import Annotated

import typer

from .app import app


@app.command(epilog="Example: oopdeck update")
def update() -> None:
    """Refresh the course's files, and restore missing ones.

    A file that you have changed is never overwritten. To get a newer course, upgrade oopdeck
    first.
    """
    from ..course import load_course
    from ..reports.plain_text import harmless
    from ..workspace.locate import require_workspace
    from ..workspace.update import update_workspace

    course = load_course()
    print(harmless(str(update_workspace(course, require_workspace(course)))))


@app.command(epilog="Example: oopdeck submit --out my-work.zip")
def submit(
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="By default, submission.zip in your workspace."),
    ] = None,
) -> None:
    """Zip your work to hand in, and show what the zip scores."""
    from ..course import load_course
    from ..reports.receipt import print_receipt
    from ..workspace import submit as submitting
    from ..workspace.borrow import borrowed_stages
    from ..workspace.locate import require_workspace

    course = load_course()
    workspace = require_workspace(course)
    borrowed = borrowed_stages(course, workspace)
    receipt = submitting.submit(course, workspace, out and out.expanduser())
    print_receipt(course, receipt.result, str(receipt.file.resolve()), receipt.left_out, borrowed)
