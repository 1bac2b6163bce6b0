"""`oopdeck verify`."""

from typing import Annotated

import typer

from .app import app
from .course_option import CourseFolder, say_what_is_displaced
from .questions import Yes, asker


@app.command(epilog="Example: oopdeck verify")
def verify(
    write: Annotated[
        bool, typer.Option("--write", help="First write the skeletons in stages/ again.")
    ] = False,
    yes: Yes = False,
    course_folder: CourseFolder = None,
) -> None:
    """Prove that the course is sound: for instructors and authors."""
    from ..authoring.skeletons import write_skeletons
    from ..authoring.verify import course_to_verify, prove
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
    for line in write_skeletons(course, asker(yes)) if write else ():
        print(line)
    say_what_is_displaced(course.displaced)
    proofs = list(prove(course))
    print_proofs(proofs)
    raise typer.Exit(0 if all(proof.holds for proof in proofs) else 1)
