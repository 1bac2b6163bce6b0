"""Runs lessons in a real kernel, as JupyterLab would."""

import nbformat
from nbclient import NotebookClient

from ..support import COURSE

LESSONS = sorted(file.name for file in COURSE.notebooks.glob("*.ipynb"))
# An output here would spoil a prediction, or differs from one student or Python to the next.
NOT_STORED = {"predict", "check", "live"}


def read(name):
    return nbformat.read(COURSE.notebooks / name, as_version=nbformat.NO_CONVERT)


def tags(cell):
    return set(cell.metadata.get("tags", []))


def tagged(lesson, tag):
    return [cell for cell in lesson.cells if tag in tags(cell)]


def execute(lesson, workspace, allow_errors=False):
    client = NotebookClient(
        lesson,
        timeout=120,
        kernel_name="python3",
        record_timing=False,
        allow_errors=allow_errors,
    )
    for cell in client.execute(cwd=workspace / "notebooks").cells:
        if cell.cell_type == "code":
            cell.outputs = _with_whole_streams(cell.outputs)
    return lesson


def _with_whole_streams(outputs):
    """Where the kernel cuts printed text into pieces is a matter of timing."""
    joined = []
    for output in outputs:
        if joined and "name" in output and output.name == joined[-1].get("name"):
            joined[-1].text += output.text
        elif output.get("data", {}).get("text/plain") != "":  # a waiting message that has gone
            joined.append(output)
    return joined


def text_of(cell):
    """All that a cell put out, as plain text."""
    parts = [
        output.get("text") or output.get("data", {}).get("text/plain") or output.get("traceback")
        for output in cell.get("outputs", [])
    ]
    lines = ("\n".join(part) if isinstance(part, list) else part for part in parts)
    return "\n".join(line.rstrip("\n") for line in lines)
