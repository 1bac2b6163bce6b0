"""`oopdeck init`."""

from pathlib import Path

from ..course import Course
from .contents import workspace_files


def init_workspace(course: Course, folder: Path) -> list[str]:
    """Write the files that `folder` lacks, and return those that were there already."""
    kept = []
    for path, content in workspace_files(course).items():
        file = folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            with file.open("xb") as stream:
                stream.write(content)
        except FileExistsError:
            kept.append(path)
    return kept
