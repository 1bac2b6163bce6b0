"""`grade --sheets`: makes each student's questions while the rest of the class is graded."""

import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from ..course import Course, Stage
from ..engine.grading import Grading
from ..errors import GraderFault
from ..quiz.planning import sheet_questions
from ..quiz.question import Question
from ..reports.class_rows import Row
from ..result import Result
from ..runner.supervisor import Supervisor
from .intake.work import Work
from .output.folder import OutputFolder
from .output.sheets import write_sheets
from .running.pool import available_cores


class Sheets:
    """Use it in a `with` block. Each thread has a sandbox, where the student's code runs."""

    def __init__(self, course: Course, stages: Sequence[Stage], jobs: int | None) -> None:
        self._course = course.public()
        self._stages = self._course.select(stage.id for stage in stages)
        size = jobs or available_cores()
        self._threads = ThreadPoolExecutor(size)
        self._room = threading.Semaphore(2 * size)  # so that few students' files are in memory
        self._graders: dict[int, Grading] = {}
        self._questions: dict[str, Future[list[Question]]] = {}

    def __enter__(self) -> "Sheets":
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(cancel_futures=True)
        for grader in self._graders.values():
            grader.close()

    def add(self, row: Row, result: Result, work: Work | None) -> None:
        if work and not row.is_superseded:
            self._room.acquire()
            future = self._threads.submit(self._ask, row.stem, result, work)
            future.add_done_callback(lambda _: self._room.release())
            self._questions[row.stem] = future

    def _ask(self, student: str, result: Result, work: Work) -> list[Question]:
        with work.on_disk() as folder:
            return sheet_questions(self._grader(), folder, result, student)

    def _grader(self) -> Grading:
        thread = threading.get_ident()
        if thread not in self._graders:
            stages = self._course.with_foundations(self._stages)
            host = Supervisor(self._course, stages, True, ("oopdeck.quiz.making.compose",))
            self._graders[thread] = Grading(self._course, self._stages, host)
        return self._graders[thread]

    def write(self, folder: OutputFolder, rows: Sequence[Row]) -> list[str]:
        questions = {row.stem: self._made_for(row) for row in rows}
        return write_sheets(self._course, folder, rows, questions)

    def _made_for(self, row: Row) -> list[Question]:
        try:
            return self._questions[row.stem].result() if row.stem in self._questions else []
        except GraderFault:
            return []
