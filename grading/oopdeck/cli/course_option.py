"""The `--course` option, which several commands share."""

from pathlib import Path
from typing import Annotated

import typer

CourseFolder = Annotated[
    Path | None,
    typer.Option(
        "--course",
        metavar="DIR",
        help="An instructor's own folder: private checks, extra stages, assignments.",
    ),
]


def say_what_is_displaced(stage_ids: list[str]) -> None:
    if stage_ids:
        print(
            f"This course leaves out {', '.join(stage_ids)}. An optional stage gives way to one of "
            "yours with its number or a file's name, and so do those that build on it."
        )
