"""`oopdeck grade`: takes each hand-in through the cache or a worker to the output folder."""

import json
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from pathlib import Path

from ..course import Course
from ..errors import GraderFault, OopdeckError
from ..reports.class_page import ClassPage
from ..reports.class_rows import Row, Summary, graded_row
from ..reports.gradebook import csv_text, gradebook
from ..reports.student_page import feedback_page
from ..result import Problem, Result
from .intake.arrange import Work, take_in
from .intake.download import HandIn, open_download
from .intake.entries import DiskEntry, Unreadable
from .intake.unpack import Upload
from .marks import Marks
from .output import folder as output
from .roster.filling import Roster
from .running.cache import Cache
from .running.pool import Pool, available_cores

Progress = Callable[[int, int], None]  # how many students are done, and how many there are


def grade_class(
    course: Course,
    marks: Marks,
    source: Path,
    out: Path,
    jobs: int | None = None,
    roster: Roster | None = None,
    progress: Progress = lambda done, total: None,
) -> Summary:
    if source.resolve() == out.resolve():
        raise OopdeckError(f"{out} holds the submissions. Give --out another folder.")
    ours = [out.resolve(), *([roster.file.resolve()] if roster else [])]
    jobs = jobs or available_cores()
    with (
        open_download(course, source, ours) as download,
        Pool(course, marks.stage_ids, jobs) as pool,
        ClassPage(marks.stages) as page,
    ):
        folder = output.OutputFolder(out)
        batch = _Batch(course, marks, folder, pool, page, download.hand_ins, progress)
        rows = batch.run(backlog=2 * jobs)
        folder.write(output.GRADES, gradebook(marks.stages, rows))
        folder.write(output.REPORT, page.render(source.resolve().name, rows, download.passed_over))
    lines = [f"Passed over, as nobody's work: {name}" for name in download.passed_over]
    if roster:
        filled = roster.fill(rows, [hand_in.lms for hand_in in download.hand_ins])
        folder.write(output.FILLED_ROSTER, csv_text(filled.sheet))
        folder.write(output.UNMATCHED, csv_text(filled.unmatched))
        lines += filled.describe(out / output.FILLED_ROSTER, out / output.UNMATCHED)
    if removed := folder.remove_stale():
        lines.append(f"Removed {removed} files of an earlier run that this one has no use for.")
    lines += [f"You had edited a file, so it is kept as {file}" for file in folder.set_aside]
    files = out / output.REPORT, out / output.GRADES, out / output.FEEDBACK
    return Summary(download.lms, rows, marks.max_score, batch.reused, lines, *files)


@dataclass(frozen=True)
class _Job:
    index: int
    work: Work


class _Batch:
    """Only a few students' files are in memory at a time, however large the class is."""

    def __init__(
        self,
        course: Course,
        marks: Marks,
        folder: output.OutputFolder,
        pool: Pool,
        page: ClassPage,
        hand_ins: list[HandIn],
        progress: Progress,
    ) -> None:
        self.reused = 0
        self._course = course
        self._marks = marks
        self._folder = folder
        self._pool = pool
        self._page = page
        self._hand_ins = hand_ins
        self._progress = progress
        self._cache = Cache(folder.state, course, marks)
        self._stems = output.file_stems([hand_in.student for hand_in in hand_ins])
        self._rows: dict[int, Row] = {}
        self._running: dict[Future[Result], _Job] = {}

    def run(self, backlog: int) -> list[Row]:
        self._progress(0, len(self._hand_ins))
        for index in range(len(self._hand_ins)):
            self._start(index)
            while len(self._running) >= backlog:
                self._collect()
        while self._running:
            self._collect()
        return [self._rows[index] for index in sorted(self._rows)]

    def _start(self, index: int) -> None:
        try:
            work = take_in(self._course, self._marks.stages, self._hand_ins[index].uploads)
        except Unreadable as error:
            self._record_ungraded(index, str(error))
        except Exception as error:  # zipfile has many ways to fail, and none may stop the batch
            self._record_ungraded(index, f"It cannot be read: {type(error).__name__}: {error}")
        else:
            if result := self._cache.get(work):
                self.reused += 1
                self._record(index, work, result)
            else:
                self._running[self._pool.submit(work)] = _Job(index, work)

    def _collect(self) -> None:
        # With a timeout, since Windows does not let Ctrl-C into an endless wait.
        for future in wait(self._running, timeout=1, return_when=FIRST_COMPLETED).done:
            job = self._running.pop(future)
            try:
                result = future.result()
            except GraderFault as fault:
                self._require_a_working_grader()
                reason = f"The grader failed on it, and will try again in the next run: {fault}"
                self._record_ungraded(job.index, reason)
            else:
                self._cache.put(job.work, result)
                self._record(job.index, job.work, result)

    def _require_a_working_grader(self) -> None:
        """If the reference cannot be graded either, the fault is not one student's."""
        upload = Upload("", DiskEntry(self._course.solutions))
        try:
            self._pool.submit(take_in(self._course, self._marks.stages, [upload])).result()
        except GraderFault as fault:
            raise GraderFault(f"Nobody can be graded, not even the reference. {fault}") from fault

    def _record(self, index: int, work: Work, result: Result) -> None:
        hand_in, result = self._hand_ins[index], self._marks.apply(result)
        doubts = (*hand_in.doubts, *work.doubts)
        row = graded_row(hand_in.student, self._stems[index], result, doubts, hand_in.remarks)
        self._write(index, row, result, work.code())

    def _record_ungraded(self, index: int, reason: str) -> None:
        hand_in = self._hand_ins[index]
        doubts = (reason, *hand_in.doubts)
        row = Row(hand_in.student, self._stems[index], doubts, tuple(hand_in.remarks))
        self._write(index, row, Result("stages", (), (Problem("", reason),)), {})

    def _write(self, index: int, row: Row, result: Result, code: dict[str, str]) -> None:
        student = row.student
        record = result.to_json() | {
            "max_score": self._marks.max_score,
            "student": student.name,
            "id": student.id,
            "late": student.late,
            "standing": row.standing,
            "note": row.note,
        }
        self._folder.write(f"{output.RESULTS}/{row.stem}.json", json.dumps(record) + "\n")
        self._folder.write(f"{output.FEEDBACK}/{row.stem}.html", feedback_page(row, result, code))
        self._page.add(row, result, code)
        self._rows[index] = row
        self._progress(len(self._rows), len(self._hand_ins))
