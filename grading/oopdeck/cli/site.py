"""The command that makes the course a website."""

from pathlib import Path
from typing import Annotated

import typer

from .app import app
from .course_option import CourseFolder


@app.command(epilog="Example: oopdeck site public --serve")
def site(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to put the website.")],
    serve: Annotated[bool, typer.Option("--serve", help="Then open it on this computer.")] = False,
    port: Annotated[
        int,
        typer.Option(
            min=0, max=65535, help="For --serve. A browser keeps separate work for each port."
        ),
    ] = 8421,
    course_folder: CourseFolder = None,
) -> None:
    """Build the course as a website, on which students need to install nothing.

    Building needs Node.js. The result is plain files, for any web host.
    """
    from ..course import find_course
    from ..site.build import build_site
    from ..site.serve import serve_site

    build_site(find_course(course_folder), folder)
    print(f"The site is in {folder}. Put that folder on any web host that has https.", flush=True)
    if serve:
        serve_site(folder, port)
    else:
        print("To try it on this computer, run the same command with --serve.")
