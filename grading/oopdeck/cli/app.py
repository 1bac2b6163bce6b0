"""The application that the other modules add their commands to, and the options they share."""

from typing import Annotated

import typer

app = typer.Typer(
    help="Learn object-oriented Python by building games.",
    epilog="Example: oopdeck init my-course",
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def complete_stage(incomplete: str) -> list[str]:
    from ..course import find_course

    names = [name for stage in find_course().stages for name in (stage.name, stage.id)]
    return [name for name in names if name.startswith(incomplete)]


STAGE_HELP = "A stage's number or name, one of its tasks (2.3), or one of its files."
StageName = Annotated[
    str, typer.Argument(metavar="STAGE", help=STAGE_HELP, autocompletion=complete_stage)
]
OptionalStageName = Annotated[
    str | None, typer.Argument(metavar="STAGE", help=STAGE_HELP, autocompletion=complete_stage)
]
