"""The commands that grade a class."""

from pathlib import Path
from typing import Annotated

import typer

from .app import app, complete_stage

Stages = Annotated[
    list[str] | None,
    typer.Option(
        "--stage",
        metavar="STAGE",
        help="Count only this stage; repeat it for more. Default: the required stages.",
        autocompletion=complete_stage,
    ),
]
MarksFile = Annotated[
    Path | None,
    typer.Option("--marks", metavar="FILE", help="A TOML file of your own stages and points."),
]


@app.command(epilog="Example: oopdeck grade submissions.zip --out graded --roster gradebook.csv")
def grade(
    source: Annotated[
        Path,
        typer.Argument(
            metavar="SOURCE",
            help="A Canvas, Moodle or Blackboard download, or a folder of folders or zips.",
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the grades and pages go.")],
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="How many at once. Default: all cores.")
    ] = None,
    names: Stages = None,
    marks_file: MarksFile = None,
    roster_file: Annotated[
        Path | None,
        typer.Option("--roster", metavar="CSV", help="Your Canvas or Moodle export, to fill in."),
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="TITLE", help="The roster's column for these grades.")
    ] = None,
) -> None:
    """Grade a whole class. Run it again to carry on, or to grade what has changed."""
    import sys

    from ..classroom.batch import grade_class
    from ..classroom.marks import choose_marks
    from ..classroom.roster.filling import Roster
    from ..classroom.running.protection import confinement_warning
    from ..course import load_course
    from ..errors import OopdeckError
    from ..reports.class_terminal import print_summary, progress_bar

    if column and not roster_file:
        raise OopdeckError("--column names a column of the roster. Give --roster too.")
    course = load_course()
    marks = choose_marks(course, names or [], marks_file)
    roster = Roster(roster_file, column, marks.max_score) if roster_file else None
    if warning := confinement_warning():
        print(warning, file=sys.stderr)
    try:
        with progress_bar() as progress:
            summary = grade_class(course, marks, source, out, jobs, roster, progress)
    except KeyboardInterrupt:
        raise OopdeckError("Stopped. The same command carries on from here.") from None
    print_summary(summary)


@app.command("sample-class", epilog="Example: oopdeck sample-class sample")
def sample_class(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    students: Annotated[int, typer.Option(metavar="N", min=1, help="The class's size.")] = 30,
) -> None:
    """Make an invented class, to try `grade` on."""
    from ..classroom.sample.download import write_sample_class
    from ..course import load_course

    download, roster = write_sample_class(load_course(), folder, students)
    print(f"An invented class of {students} is in {folder}, as Canvas would hand it over. Next:")
    print(f'  oopdeck grade "{download}" --out "{folder / "graded"}" --roster "{roster}"')
