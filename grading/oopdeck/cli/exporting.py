"""The commands that make an autograder for a hosted service."""

from pathlib import Path
from typing import Annotated

import typer

from .app import app
from .course_option import CourseFolder
from .instructor import AssignmentName, MarksFile, Stages

Replace = Annotated[bool, typer.Option("--yes", help="Replace an earlier export.")]

export = typer.Typer(
    help="Make an autograder for a hosted service.",
    epilog="Example: oopdeck export gradescope",
    rich_markup_mode=None,
)
app.add_typer(export, name="export")


@export.command(epilog="Example: oopdeck export gradescope --stage 1 --stage 2")
def gradescope(
    out: Annotated[Path, typer.Option(metavar="FILE", help="The zip.")] = Path("autograder.zip"),
    names: Stages = None,
    marks_file: MarksFile = None,
    assignment: AssignmentName = None,
    course_folder: CourseFolder = None,
    replace: Replace = False,
) -> None:
    """Make the autograder zip for Gradescope."""
    from ..classroom.marks import choose_marks
    from ..course import find_course
    from ..exports.gradescope import export

    course = find_course(course_folder, private=True)
    marks = choose_marks(course, names or [], marks_file, assignment)
    export(course, marks, out, replace)
    print(
        f"Upload {out} as the autograder, and set the autograder's points to {marks.check_points}."
    )


@export.command(epilog="Example: oopdeck export classroom50 --out cs1/autograders/games")
def classroom50(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder.")] = Path("autograder"),
    names: Stages = None,
    marks_file: MarksFile = None,
    assignment: AssignmentName = None,
    course_folder: CourseFolder = None,
    replace: Replace = False,
) -> None:
    """Make the autograder for Classroom 50."""
    from ..classroom.marks import choose_marks
    from ..course import find_course
    from ..exports.classroom50 import export

    course = find_course(course_folder, private=True)
    marks = choose_marks(course, names or [], marks_file, assignment)
    export(course, marks, out, replace)
    print(
        f"The autograder, out of {marks.check_points}, is in {out}. Commit its two files to "
        "CLASSROOM/autograders/ASSIGNMENT/ in your classroom50 repository."
    )
    held = course.with_foundations(marks.stages)
    if shown := [stage.id for stage in held if stage.shows_reference]:
        print(
            f"Classroom 50 serves them publicly, and they hold the reference of {', '.join(shown)}."
        )
    if withheld := [stage.id for stage in held if not stage.shows_reference]:
        print(
            f"Classroom 50 serves them publicly, so your solution of {', '.join(withheld)} was "
            "left out. With it, `oopdeck grade` may give more points."
        )
    if private := [stage.id for stage in held if stage.private_suite]:
        print(
            f"So your private checks of {', '.join(private)} were LEFT OUT, and do not count "
            "there. `oopdeck grade` and the Gradescope export run them."
        )
