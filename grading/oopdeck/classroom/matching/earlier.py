"""An earlier term's work, to compare with this one's. None of it is run."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from ...course import Course
from ...errors import OopdeckError
from ...reports.class_rows import Row, Student
from ..download import open_download
from ..intake.latest import take_in_latest
from ..marks import Marks
from ..output.folder import STATE, is_output_folder

SAVED_CODE = f"{STATE}/code-1.jsonl"  # format 1: a [name, id, code by path] for each student
Code = dict[str, str]


def saved_code(works: Iterable[tuple[Row, Code]]) -> Iterator[str]:
    """What lets an output folder be the earlier term of a later one."""
    for row, code in works:
        yield json.dumps([row.name, row.student.id, code]) + "\n"


def earlier_works(
    course: Course, marks: Marks, source: Path, folder_name: str = ""
) -> Iterator[tuple[Student, Code]]:
    """`source` is a download, an output folder, or a folder of output folders."""
    inner = sorted(source.iterdir()) if source.is_dir() else []
    outputs = [folder for folder in (source, *inner) if is_output_folder(folder)]
    is_all_output = source in outputs or all(each in outputs or each.is_file() for each in inner)
    if outputs and is_all_output:
        for folder in outputs:
            yield from _from_output(folder)
        return
    with open_download(course, source, (), None, marks.assignment, folder_name) as download:
        for hand_in in download.hand_ins:
            code = {}
            with suppress(Exception):  # work that cannot be read has nothing to compare
                code = take_in_latest(course, marks.stages, hand_in).code()
            if code:
                yield hand_in.student, code


def _from_output(folder: Path) -> Iterator[tuple[Student, Code]]:
    try:
        with (folder / SAVED_CODE).open(encoding="ascii") as lines:
            for name, student_id, code in map(json.loads, lines):
                yield Student(name, student_id), code
    except (OSError, ValueError, TypeError) as error:
        raise OopdeckError(
            f"{folder} does not have its students' code. Give --earlier that term's download."
        ) from error
