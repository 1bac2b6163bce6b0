"""`oopdeck sample-class`: an invented class, as an LMS would hand it over."""

import io
import random
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path

from ...course import Course
from ...errors import OopdeckError
from ...reports.gradebook import csv_text
from ..lms.canvas import Canvas
from .work import Work, finished_work, in_other_words, with_a_slip

LMS = Canvas.name  # whose names and columns it has
DOWNLOAD, ROSTER = "submissions.zip", "roster.csv"
MARKS, ADJUSTMENTS = "marks.toml", "adjustments.csv"
COLUMNS = "student total add late days_late same_as accept comment staff_note work".split()
# A few students, by their place in the class, show what an instructor meets.
LATE, COPIES_THE_REFERENCE, DAMAGED, TWO_VERSIONS, COPIES_A_CLASSMATE = 4, 5, 7, 11, 20
GIVEN_NAMES = "Ada Bao Chloé Dev Emre Freya Gus Hana Ines Jonah Kofi Lucía Mina Noor Omar Pia Zoë"
SURNAMES = (
    "Sample Example Invented Fictive Pretend Madeup Imaginary Unreal Specimen Mockley Notreal"
)


def write_sample_class(course: Course, folder: Path, size: int) -> tuple[Path, Path]:
    """Return the download and the roster. The same size always gives the same class.

    A marks file and an adjustments file are written beside them.
    """
    download, roster = folder / DOWNLOAD, folder / ROSTER
    for file in (download, roster, folder / MARKS, folder / ADJUSTMENTS):
        if file.exists():
            raise OopdeckError(f"{file} is there already. Give a new folder.")
    folder.mkdir(parents=True, exist_ok=True)
    chance = random.Random(0)
    given_names, surnames = GIVEN_NAMES.split(), SURNAMES.split()
    sheet = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Card games (101)"],
        ["    Points Possible", "", "", "", "", str(sum(s.points for s in course.required))],
    ]
    work: Work = {}
    with zipfile.ZipFile(download, "x") as archive:
        for n in range(size):
            name = f"{surnames[n % len(surnames)]}, {given_names[n % len(given_names)]}"
            canvas_id = 1001 + n
            sheet.append([name, str(canvas_id), f"S{n:05}", f"invented{n}", "Sample class", ""])
            owner = re.sub(r"\W", "", name.lower())
            if n % 9 == LATE:
                owner += "_LATE"
            if n == COPIES_THE_REFERENCE:
                work = finished_work(course, f"{name} ({canvas_id})")
            elif n != COPIES_A_CLASSMATE:
                work = _work(course, f"{name} ({canvas_id})", chance)
            for upload, (file_name, content) in enumerate(_uploads(work, n).items()):
                archive.writestr(
                    f"{owner}_{canvas_id}_{50_000 + 100 * n + upload}_{file_name}", content
                )
    sheet.append(["Absent, Anna", "1000", "S99999", "absent", "Sample class", ""])
    roster.write_bytes(csv_text(sheet).encode("utf-8"))
    (folder / MARKS).write_bytes(_marks(course).encode("utf-8"))
    (folder / ADJUSTMENTS).write_bytes(csv_text(_adjustments(sheet[2:-1])).encode("utf-8"))
    return download, roster


def _marks(course: Course) -> str:
    numbers = [stage.number for stage in course.required]
    weeks = (f"stages = {numbers[start : start + 2]}" for start in range(0, len(numbers), 2))
    tables = (f"[assignments.week{n}]\n{stages}\n" for n, stages in enumerate(weeks, 1))
    return "\n".join(["format = 1\n", "[late]\npercent = 10\n", *tables])


def _adjustments(students: list[list[str]]) -> list[list[str]]:
    decisions = {
        0: {"add": "2", "comment": "For the bug that you found in the handout."},
        LATE: {"late": "excused"},
        DAMAGED: {"total": "20", "comment": "Your zip was damaged, so I marked it in the lab."},
        TWO_VERSIONS: {"accept": "yes"},
    }
    rows = [{"student": students[n][3]} | row for n, row in decisions.items() if n < len(students)]
    rows.append({"student": "Absent, Anna", "same_as": students[0][1]})
    return [COLUMNS, *([row.get(column, "") for column in COLUMNS] for row in rows)]


def _work(course: Course, author: str, chance: random.Random) -> Work:
    ran_out_of_time = chance.random() < 0.25
    stages_done = chance.randint(1, len(course.required)) if ran_out_of_time else None
    work = in_other_words(course, finished_work(course, author, stages_done))
    for _ in range(chance.choice((0, 0, 1, 1, 2, 3))):
        work = with_a_slip(work, chance)
    return work


def _uploads(work: Work, n: int) -> Mapping[str, str | bytes]:
    """Most hand in what `oopdeck submit` made. A few in each hundred do not."""
    submitted = _zipped(work)
    if n % 100 == 3:
        return {path.rpartition("/")[2]: text for path, text in work.items()}
    if n % 100 == DAMAGED:
        return {"submission.zip": submitted[: len(submitted) // 2]}
    if n % 100 == TWO_VERSIONS:
        path = next(iter(work))
        return {"submission.zip": submitted, path.rpartition("/")[2]: f"{work[path]}# Mended.\n"}
    if n % 100 == 42:
        return {"essay.txt": "The wrong assignment."}
    return {"submission.zip": submitted}


def _zipped(work: Work) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in work.items():
            archive.writestr(f"stages/{path}", text)
    return buffer.getvalue()
