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
