"""`oopdeck new` and `oopdeck verify`."""

from pathlib import Path
from typing import Annotated

import typer

from .app import OptionalStageName, app
from .course_option import CourseFolder, say_what_is_displaced
from .questions import Yes, asker


@app.command(
    epilog="Example: oopdeck new bank --course cs1 --solution bank.py --tests test_bank.py"
)
def new(
    name: Annotated[str, typer.Argument(help="A short name for the stage.")],
    folder: Annotated[
        Path, typer.Option("--course", metavar="DIR", help="Your course's folder, new or not.")
    ],
    solutions: Annotated[
        list[Path], typer.Option("--solution", metavar="FILE", help="Your solution. May repeat.")
    ],
    tests: Annotated[
        list[Path],
        typer.Option(metavar="FILE", help="pytest or unittest tests that import it. May repeat."),
    ],
) -> None:
    """Make your own assignment from a solution and its tests: for instructors."""
    from ..authoring.new import make_stage
    from ..reports.proof import print_new_stage

    files = [file.expanduser() for file in solutions], [file.expanduser() for file in tests]
    made = make_stage(name, folder.expanduser(), *files)
    print_new_stage(made.stage, folder, made.files, made.untested)
    if made.in_the_tests:
        print(
            f"\nBefore you do: your tests have the code of {', '.join(made.in_the_tests)} in them, "
            "and students can read the tests. Move what they must not see to tests/private/."
        )


@app.command(epilog="Example: oopdeck verify --course cs1")
def verify(
    name: OptionalStageName = None,
    write: Annotated[
        bool, typer.Option("--write", help="First write the skeletons in stages/ again.")
    ] = False,
    yes: Yes = False,
    course_folder: CourseFolder = None,
) -> None:
    """Prove that the course is sound: for instructors and authors."""
    from ..authoring.skeletons import write_skeletons
    from ..authoring.verify import course_to_verify, prove, stages_to_verify
    from ..errors import OopdeckError
    from ..reports.plain_text import harmless
    from ..reports.proof import print_proofs

    try:
        course = course_to_verify(course_folder)
    except OopdeckError as broken_rubric:
        print(f"{harmless(str(broken_rubric))}\n\nThe course is not sound.")
        raise typer.Exit(1) from None
    if write and course.overlay:
        raise OopdeckError("Leave out --write: `init` makes the skeletons of your own course.")
    if write:
        for line in write_skeletons(course, asker(yes)):
            print(line)
    say_what_is_displaced(course.displaced)
    proofs = list(prove(course, [course.stage(name)] if name else stages_to_verify(course)))
    print_proofs(proofs)
    raise typer.Exit(0 if all(proof.holds for proof in proofs) else 1)
