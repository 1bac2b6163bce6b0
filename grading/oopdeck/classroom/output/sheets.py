"""Writes the question sheets and their key."""

from collections.abc import Mapping, Sequence

from ...course import Course
from ...quiz.question import Question
from ...reports.class_rows import Row, who
from ...reports.sheets import Sheet, key_page, sheets_page
from .folder import OutputFolder

SHEETS, KEY = "sheets.html", "sheets-key.html"


def write_sheets(
    course: Course,
    folder: OutputFolder,
    rows: Sequence[Row],
    questions: Mapping[str, list[Question]],
) -> list[str]:
    """`questions` are by each row's stem. Return what there is to say."""
    sheets, without = [], []
    for row in rows:
        if asked := questions.get(row.stem):
            sheets.append(Sheet(row, course.stage(asked[0].stage), asked))
        elif not row.is_superseded:
            without.append(who(row))
    folder.write(SHEETS, sheets_page(sheets))
    folder.write(KEY, key_page(sheets, without))
    lines = [
        f"Question sheets for {len(sheets)} of {len(sheets) + len(without)} students: "
        f"{folder.folder / SHEETS}",
        f"Their key, for staff only: {folder.folder / KEY}",
    ]
    if without:
        lines.append("The key names the others, of whose work too little passes.")
    return lines
