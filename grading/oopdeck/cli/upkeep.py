"""The commands that bring the course's files in, and send the student's work out."""

from pathlib import Path
from typing import Annotated

import typer

from .app import app
from .course_option import CourseFolder
from .instructor import AssignmentName


@app.command(epilog="Example: oopdeck update")
def update(course_folder: CourseFolder = None) -> None:
    """Refresh the course's files, and restore missing ones.

    A file that you have changed is never overwritten. To get a newer course, upgrade oopdeck
    first.
    """
    from ..course import load_course
    from ..reports.plain_text import harmless
    from ..workspace.init import keep_course, newest_course
    from ..workspace.locate import require_workspace
    from ..workspace.update import update_workspace

    workspace = require_workspace(load_course())
    course = newest_course(workspace, course_folder)
    keep_course(course, workspace)
    print(harmless(str(update_workspace(course, workspace))))


@app.command(epilog="Example: oopdeck submit --out my-work.zip")
def submit(
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="By default, a zip with your name, in your workspace."),
    ] = None,
    assignment: AssignmentName = None,
    marks_file: Annotated[
        Path | None,
        typer.Option("--marks", metavar="FILE", help="A marks file that your instructor gave you."),
    ] = None,
    name: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Your full name. It is kept for next time.")
    ] = None,
    email: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Your school email address. It is kept too."),
    ] = None,
) -> None:
    """Zip your work to hand in, and show what the zip scores."""
    from ..classroom.marks import choose_marks
    from ..course import find_course
    from ..reports.receipt import Scoring, print_receipt
    from ..workspace import submit as submitting
    from ..workspace.author import choose_author
    from ..workspace.borrow import borrowed_stages
    from ..workspace.locate import require_workspace

    course = find_course()
    workspace = require_workspace(course)
    borrowed = borrowed_stages(course, workspace)  # a state from a newer oopdeck stops it here
    marks = None
    if assignment or marks_file or course.marks_file:
        marks = choose_marks(course, (), marks_file, assignment)
    receipt = submitting.submit(
        course,
        workspace,
        out and out.expanduser(),
        course.select(marks.stage_ids) if marks else None,
        marks.assignment if marks else "",
        choose_author(workspace, name, email),
    )
    result, scoring = receipt.result, Scoring()
    if marks:
        result = marks.apply(result)
        scoring = Scoring(marks.assignment, marks.earned(receipt.result), marks.choices)
    file = str(receipt.file.resolve())
    print_receipt(
        course, result, file, receipt.left_out, borrowed, receipt.data, receipt.warnings, scoring
    )
