"""Stores fresh outputs in the lessons: `python -m tests.kit.notebooks.refresh`."""

from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from oopdeck.workspace.init import init_workspace

from ..support import COURSE
from .running import LESSONS, NOT_STORED, execute, read, tags


def refresh(name, workspace):
    lesson = read(name)
    for cell, ran in zip(lesson.cells, execute(read(name), workspace).cells, strict=True):
        if cell.cell_type == "code":
            cell.outputs = [] if tags(cell) & NOT_STORED else ran.outputs
            cell.execution_count = None  # so that a student can see which cells they have run
    text = nbformat.writes(lesson) + "\n"
    (COURSE.notebooks / name).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        init_workspace(COURSE, Path(folder))
        for name in LESSONS:
            refresh(name, Path(folder))
            print(name)
