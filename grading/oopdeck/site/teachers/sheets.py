"""The question sheets, whose questions are each made in a sandbox."""

from collections.abc import Sequence
from typing import Any

from ...classroom.intake.work import Work
from ...classroom.output.folder import OutputFolder
from ...classroom.output.sheets import write_sheets
from ...course import Course
from ...quiz.question import Question
from ...reports.class_rows import Row
from ...result import Result


class Sheets:
    """An extra report for `grade_class`, which only notes whom there is to ask."""

    def __init__(self, course: Course) -> None:
        self.askable: dict[str, tuple[Work, Result]] = {}  # by each student's stem
        self._course = course.public()
        self._rows: Sequence[Row] = ()
        self._made: dict[tuple[str, str], list[Question]] = {}

    def add(self, row: Row, result: Result, work: Work | None) -> None:
        if work and not row.is_superseded:
            self.askable[row.stem] = work, result

    def write(self, folder: OutputFolder, rows: Sequence[Row]) -> list[str]:
        self._rows = rows
        return []

    def lacking(self) -> list[str]:
        return [stem for stem in self.askable if self._key(stem) not in self._made]

    def record(self, stem: str, questions: Any) -> None:
        try:
            made = [Question.from_json(question) for question in questions]
            self._course.select(question.stage for question in made)
        except Exception:  # the key names this student, as one who has no sheet
            made = []
        self._made[self._key(stem)] = made

    def write_pages(self, folder: OutputFolder) -> None:
        questions = {stem: self._made[self._key(stem)] for stem in self.askable}
        write_sheets(self._course, folder, self._rows, questions)

    def _key(self, stem: str) -> tuple[str, str]:
        return stem, self.askable[stem][0].digest
