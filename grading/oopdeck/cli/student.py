"""The commands of every day: making a workspace, seeing where you are, and playing."""

from pathlib import Path
from typing import Annotated

import typer

from .app import OptionalStageName, StageName, app
from .course_option import CourseFolder, say_what_is_displaced


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        from .. import __version__

        print(f"oopdeck {__version__}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_print_version, is_eager=True),
    ] = False,
) -> None:
    if context.invoked_subcommand is None:
        status()


@app.command(epilog="Example: oopdeck init my-course")
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A name for the new folder.")],
    course_folder: CourseFolder = None,
) -> None:
    """Make a workspace to do the course in. No file is ever overwritten."""
    from ..reports.plain_text import harmless
    from ..workspace.init import course_for_new_workspace, init_workspace

    folder = folder.expanduser()  # a Windows shell leaves ~ as it is
    course = course_for_new_workspace(folder, course_folder)
    kept = init_workspace(course, folder)
    print(harmless(f"Your workspace is ready in {folder}."))
    if course_folder:
        say_what_is_displaced(course.displaced)
    if kept:
        print(f"{len(kept)} files were there already, and are as you left them.")
        if course_folder:
            print("`oopdeck update` refreshes those that you have not changed.")
    print(harmless(f'Next:\n  cd "{folder}"\n  oopdeck watch'))
    if course.is_warm_up(first := course.stages[0]):
        skip = f"oopdeck watch {course.required[0].number}"
        print(harmless(f"The first stage, {first.title}, is optional. To skip it: {skip}"))


@app.command(epilog="Example: oopdeck status")
def status() -> None:
    """Show your progress and your next task. So does plain `oopdeck`."""
    from ..course import find_course
    from ..workspace.locate import HOW_TO_START, find_workspace

    course = find_course()
    workspace = find_workspace(course)
    if workspace is None:
        print(f"{HOW_TO_START}\nFor every command: oopdeck --help")
        return

    from ..reports.course_map import print_status
    from ..workspace.borrow import borrowed_stages
    from ..workspace.progress import grade_everything
    from ..workspace.quiz_file import load_progress

    borrowed = borrowed_stages(course, workspace)
    print_status(course, grade_everything(course, workspace), borrowed, load_progress(workspace))


@app.command(epilog="Example: oopdeck watch")
def watch(name: OptionalStageName = None) -> None:
    """Check your code each time you save it.

    Keys: h for a hint, p to play, l to list the stages, a stage's number to go to it, q to quit.
    """
    from ..course import find_course
    from ..workspace import watch as watching
    from ..workspace.locate import require_workspace

    course = find_course()
    stage = course.stage(name) if name else None
    watching.watch(course, require_workspace(course), stage)


@app.command(epilog="Example: oopdeck play 3 --reference")
def play(
    name: StageName,
    words: Annotated[list[str] | None, typer.Argument(help="Passed on to the game.")] = None,
    reference: Annotated[bool, typer.Option("--reference", help="Play the finished game.")] = False,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Repeat a game.")] = None,
) -> None:
    """Play a stage's game, on your code or on the reference."""
    from ..course import find_course
    from ..course.scratch import whole_reference
    from ..workspace.locate import require_workspace
    from ..workspace.play import play_in_workspace, play_stage

    course = find_course()
    stage = course.stage(name)
    arguments = [*(words or []), *([] if seed is None else [f"--seed={seed}"])]
    if reference:
        for needed in course.with_foundations([stage]):
            needed.require_shown()
        ending = play_stage(whole_reference(course), stage, arguments)
    else:
        ending = play_in_workspace(course, require_workspace(course), stage, arguments)
    # Exit code 1 belongs to `check` and `verify`; the game has said what stopped it.
    raise typer.Exit(2 if ending == 2 else 0)
