"""The commands that make a workspace and play in it."""

from pathlib import Path
from typing import Annotated

import typer

from .app import StageName, app


@app.command(epilog="Example: oopdeck init my-course")
def init(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Make a workspace to do the course in. No file is ever overwritten."""
    from ..course import load_course
    from ..workspace.init import init_workspace

    kept = init_workspace(load_course(), folder)
    print(f"Your workspace is ready in {folder}.")
    if kept:
        print(f"{len(kept)} files were there already, and are as you left them.")
    print(f'Next:\n  cd "{folder}"\n  oopdeck check')


@app.command(epilog="Example: oopdeck play 3 --reference")
def play(
    name: StageName,
    words: Annotated[list[str] | None, typer.Argument(help="Passed on to the game.")] = None,
    reference: Annotated[bool, typer.Option("--reference", help="Play the finished game.")] = False,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Repeat a game.")] = None,
) -> None:
    """Play a stage's game, on your code or on the reference."""
    from ..course import load_course
    from ..workspace.locate import require_workspace
    from ..workspace.play import play_stage

    course = load_course()
    stage = course.stage(name)
    code = course.solutions if reference else require_workspace(course) / "stages"
    arguments = [*(words or []), *([] if seed is None else [f"--seed={seed}"])]
    # Exit code 1 belongs to `check` and `verify`; the game has said what stopped it.
    raise typer.Exit(2 if play_stage(code, stage, arguments) == 2 else 0)
