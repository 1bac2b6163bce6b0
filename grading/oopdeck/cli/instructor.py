"""The commands that grade a class."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from .app import app, complete_stage
from .course_option import CourseFolder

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
    typer.Option(
        "--marks", metavar="FILE", help="A TOML file of points, assignments and the late policy."
    ),
]
AssignmentName = Annotated[
    str | None,
    typer.Option("--assignment", metavar="NAME", help="Count only this assignment's stages."),
]


@app.command(epilog="Example: oopdeck grade submissions.zip --out graded --roster gradebook.csv")
def grade(
    source: Annotated[
        Path,
        typer.Argument(
            metavar="SOURCE",
            help="Your LMS's download, a folder of students' work, or one student's zip.",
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
        typer.Option(
            "--roster",
            metavar="CSV",
            help="Your LMS's gradebook export, or a list of names, to fill in.",
        ),
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="TITLE", help="The roster's column for these grades.")
    ] = None,
    keep_existing: Annotated[
        bool,
        typer.Option("--keep-existing", help="Keep, and list, another grade that the roster has."),
    ] = False,
    adjust: Annotated[
        list[Path] | None,
        typer.Option(metavar="CSV", help="Your decisions and comments; repeat it for each marker."),
    ] = None,
    assignment: AssignmentName = None,
    folder: Annotated[
        str,
        typer.Option(metavar="NAME", help="The assignment's folder, in a download with several."),
    ] = "",
    earlier: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="An earlier term's work, to look for copies of."),
    ] = None,
    unhurried: Annotated[
        bool, typer.Option("--unhurried", help="Grade slow code to the end, however long it takes.")
    ] = False,
    sheets: Annotated[
        bool,
        typer.Option("--sheets", help="Also write a page of questions on each student's own code."),
    ] = False,
    forget: Annotated[
        bool,
        typer.Option("--forget", help="Use none of the options that the output folder remembers."),
    ] = False,
    course_folder: CourseFolder = None,
) -> None:
    """Grade a whole class. Run it again to carry on, or to grade what has changed."""
    import errno
    import sys

    from ..classroom.batch import grade_class
    from ..classroom.decisions.adjustments import read_adjustments
    from ..classroom.marks import choose_marks
    from ..classroom.output.options import Options, with_remembered
    from ..classroom.roster import Roster
    from ..classroom.running.protection import confinement_warning
    from ..course import find_course
    from ..errors import OopdeckError
    from ..reports.class_terminal import print_summary, progress_bar
    from ..reports.plain_text import harmless

    options = Options(
        course=course_folder,
        marks=marks_file,
        assignment=assignment or "",
        stage=names or [],
        folder=folder,
        roster=roster_file,
        column=column or "",
        keep_existing=keep_existing,
        adjust=adjust or [],
        earlier=earlier or [],
        unhurried=unhurried,
        sheets=sheets,
    )
    if not forget:
        options, remembered = with_remembered(options, out)
        if remembered:
            print(harmless(remembered), flush=True)
    if options.column and not options.roster:
        raise OopdeckError("--column names a column of the roster. Give --roster too.")
    if options.keep_existing and not options.roster:
        raise OopdeckError("--keep-existing keeps the grades in the roster. Give --roster too.")
    course = find_course(options.course, private=True)
    marks = choose_marks(course, options.stage, options.marks, options.assignment)
    most, roster, adjustments = marks.max_score, None, None
    if options.roster:
        title = marks.assignment
        roster = Roster(options.roster, options.column, most, options.keep_existing, title)
    if options.adjust:
        adjustments = read_adjustments(
            options.adjust, most, marks.assignment, marks.criterion_points
        )
    if warning := confinement_warning():
        print(warning, file=sys.stderr)
    try:
        with progress_bar() as progress, ExitStack() as stack:
            reports = []
            if options.sheets:
                from ..classroom.sheets import Sheets

                reports.append(stack.enter_context(Sheets(course, marks.stages, jobs)))
            summary = grade_class(
                course,
                marks,
                source,
                out,
                jobs,
                roster,
                progress,
                adjustments,
                folder_name=options.folder,
                earlier=options.earlier,
                unhurried=options.unhurried,
                forget=forget,
                extra_reports=reports,
            )
    except KeyboardInterrupt:
        raise OopdeckError("Stopped. The same command carries on from here.") from None
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        raise OopdeckError(
            f"There is no room left in {out}, or in the temporary folder. No grade is affected: "
            "make room, and the same command carries on from here."
        ) from error
    options.save(out)
    print_summary(summary)


@app.command(epilog="Example: oopdeck gradebook graded/week1 graded/week2 --out term.csv")
def gradebook(
    folders: Annotated[
        list[Path], typer.Argument(metavar="OUT...", help="The output folders of `grade`.")
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the table as a CSV file.")
    ] = None,
) -> None:
    """Join the weeks into one table, with each student's progress."""
    from ..classroom.term.joining import join_weeks
    from ..classroom.term.saving import save_term
    from ..classroom.term.weeks import read_weeks
    from ..reports.plain_text import harmless
    from ..reports.term_table import print_term

    term = join_weeks(read_weeks(folders))
    if out:
        print(harmless("\n".join(save_term(term, out, folders))))
    else:
        print_term(term)


@app.command("sample-class", epilog="Example: oopdeck sample-class sample")
def sample_class(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    students: Annotated[int, typer.Option(metavar="N", min=1, help="The class's size.")] = 30,
) -> None:
    """Make an invented class, to try `grade` on."""
    from ..classroom.sample.download import LMS, write_sample_class
    from ..course import load_course

    download, roster = write_sample_class(load_course(), folder, students)
    print(f"An invented class of {students} is in {folder}, as {LMS} would hand it over. Next:")
    print(f'  oopdeck grade "{download}" --out "{folder / "graded"}" --roster "{roster}"')
    print("Then try the marks.toml and adjustments.csv beside them, with --marks and --adjust.")
