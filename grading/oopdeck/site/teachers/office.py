"""`grade`, for a page. This Python holds the class and its grades, and runs none of their code."""

import base64
import csv
import json
import shutil
import tempfile
import traceback
import zipfile
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...classroom.batch import grade_class, works_to_run
from ...classroom.decisions.adjustments import Adjustments, read_adjustments
from ...classroom.intake.work import Work
from ...classroom.marks import Marks, choose_marks
from ...classroom.output.folder import REPORT, STATE, UNMATCHED, OutputFolder
from ...classroom.roster import Roster
from ...classroom.roster.filling import NO_SUBMISSION
from ...classroom.sample.download import write_sample_class
from ...course import Course
from ...errors import GraderFault, OopdeckError, in_words
from ...reports.class_rows import Student, graded_row
from ...reports.student_page import feedback_page
from ...result import Result
from .folders import GIVEN, chosen_course, files_in
from .sheets import Sheets

SAMPLE_SIZE = 30
ADJUSTMENTS, MARKS, EVERYTHING = "adjustments.csv", "marks.toml", "graded.zip"


class _NotRunYet(Exception):
    pass


class KnownResults:
    """The runner for `grade_class`, once the page has had each work run in a sandbox."""

    name, size = "browser", 1

    def __init__(self) -> None:
        self.outcomes: dict[str, Result | str] = {}  # by digest; a text says why there is none
        self.lacking: Work | None = None  # the latest that it was asked for in vain

    def forget_the_unsettled(self) -> None:
        """A fault may not come again, and a runaway's result depends on the kind of credit."""
        for digest, outcome in list(self.outcomes.items()):
            if isinstance(outcome, str) or outcome.has_a_runaway:
                del self.outcomes[digest]

    def submit(self, work: Work) -> Future[Result]:
        outcome = self.outcomes.get(work.digest)
        if outcome is None:
            self.lacking = work
            raise _NotRunYet
        future: Future[Result] = Future()
        if isinstance(outcome, str):
            future.set_exception(GraderFault(outcome))
        else:
            future.set_result(outcome)
        return future


class Office:
    """The page puts the teacher's files in a folder for each kind, under `given`."""

    def __init__(self, given: Path, home: Path) -> None:
        self._given, self._home, self._out = given, home, home / "graded"
        self._known = KnownResults()
        self._works: dict[str, Work] = {}
        self._sheets: Sheets
        self._course: Course
        self._marks: Marks
        self._roster: Roster | None
        self._folder_name: str

    def handle(self, request: str) -> str:
        details = json.loads(request)
        try:
            reply = {"kind": "done", "value": getattr(self, details.pop("job"))(**details)}
        except (OopdeckError, OSError) as error:
            reply = {"kind": "refused", "reason": self._without_folders(in_words(error))}
        except Exception:
            last = "".join(traceback.format_exc().splitlines(keepends=True)[-7:])
            reply = {"kind": "refused", "reason": f"oopdeck itself went wrong.\n{last}"}
        return json.dumps(reply)

    def sample(self) -> list[str]:
        """The download and the roster of an invented class."""
        shutil.rmtree(folder := self._home / "sample", ignore_errors=True)
        files = write_sample_class(chosen_course(self._home / "none"), folder, SAMPLE_SIZE)
        return [_encoded(file.read_bytes()) for file in files]

    def describe(self) -> dict[str, Any]:
        """What the form offers."""
        course = chosen_course(self._given / "course")
        file = self._given_file("marks") or course.marks_file
        return {
            "stages": [
                {
                    "id": s.id,
                    "title": f"{s.number}. {s.title}",
                    "points": s.points,
                    "optional": s.optional,
                }
                for s in course.stages
            ],
            "assignments": choose_marks(course, (), file).choices if file else None,
        }

    def set_up(
        self, marks: str | None, assignment: str, column: str, folder: str, keep_existing: bool
    ) -> list[str]:
        """`marks` is a marks file that the form made. Returns the stages that count."""
        self._course = chosen_course(self._given / "course")
        file = self._given_file("marks")
        if marks is not None:
            file = self._home / MARKS
            file.write_text(marks, encoding="utf-8")
        self._marks = choose_marks(self._course, (), file, assignment)
        most, self._roster = self._marks.max_score, None
        if roster := self._given_file("roster"):
            self._roster = Roster(roster, column, most, keep_existing, self._marks.assignment)
        self._folder_name = folder
        self._known.forget_the_unsettled()
        return self._marks.stage_ids

    def forget_results(self) -> None:
        """When the course or the stages that count have changed."""
        self._known, self._sheets = KnownResults(), Sheets(self._course)

    def list_works(self, decisions: str | None) -> list[str]:
        """The digest of each work that has yet to be run."""
        shutil.rmtree(self._out, ignore_errors=True)
        chosen = self._roster, self._adjustments(decisions), self._folder_name
        works = works_to_run(self._course, self._marks, self._source(), self._out, *chosen)
        self._works = {work.digest: work for work in works}
        if work := self._known.lacking:  # after a fault, `grade_class` tries the reference
            self._works[work.digest] = work
        return [digest for digest in self._works if digest not in self._known.outcomes]

    def grading_job(self, digest: str) -> dict[str, Any]:
        files = _files(self._works[digest])
        return {"job": "grade", "files": files, "counts_checks": self._marks.counts_checks}

    def record(self, digest: str, result: Any, fault: str) -> None:
        """A sandbox has run a student's code, so what it says must not be able to stop the rest."""
        try:
            outcome = fault or self._checked(Result.from_json(result))
        except Exception:
            outcome = "Its result cannot be read."
        self._known.outcomes[digest] = outcome

    def grade(self, decisions: str | None) -> dict[str, Any] | None:
        """None if some work must be run first. `decisions` is the desk's adjustments file."""
        # Nothing of an earlier run has been handed back, so none of it is to be remembered.
        shutil.rmtree(self._out, ignore_errors=True)
        self._sheets.askable.clear()
        try:
            summary = grade_class(
                self._course,
                self._marks,
                self._source(),
                self._out,
                roster=self._roster,
                adjustments=self._adjustments(decisions),
                folder_name=self._folder_name,
                runner=self._known,
                extra_reports=[self._sheets],
            )
        except _NotRunYet:
            return None
        with OutputFolder(self._out) as folder:
            if decisions is not None:
                folder.write(ADJUSTMENTS, decisions)
            if self._marks.file:
                folder.write(MARKS, [self._marks.file.read_bytes()])
        return {
            "report": (self._out / REPORT).read_text(encoding="utf-8"),
            "remarks": list(map(self._without_folders, summary.remarks)),
            "files": [file.name for file in files_in(self._out) if file.is_file()],
            "ready": sum(row.standing == "graded" for row in summary.rows),
            "imported": self._imported(len(summary.rows)) if self._roster else None,
        }

    def list_sheets(self) -> list[str]:
        return self._sheets.lacking()

    def sheet_job(self, student: str) -> dict[str, Any]:
        work, result = self._sheets.askable[student]
        return {"job": "ask", "files": _files(work), "result": result.to_json(), "student": student}

    def record_sheet(self, student: str, result: Any, fault: str) -> None:
        self._sheets.record(student, [] if fault else result)

    def write_sheets(self) -> None:
        with OutputFolder(self._out) as folder:
            self._sheets.write_pages(folder)

    def file(self, name: str) -> str:
        """One of the output folder's files; or all of them, zipped."""
        if name != EVERYTHING:
            return _encoded((self._out / name).read_bytes())
        with zipfile.ZipFile(self._home / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for file in sorted(self._out.rglob("*")):
                if file.is_file() and not file.parent.name.startswith("cache-"):
                    if file != self._out / STATE / "lock":
                        archive.write(file, file.relative_to(self._home))
        return _encoded((self._home / name).read_bytes())

    def _imported(self, rows: int) -> int:
        with (self._out / UNMATCHED).open(encoding="utf-8-sig", newline="") as stream:
            return rows - sum(each["reason"] != NO_SUBMISSION for each in csv.DictReader(stream))

    def _checked(self, result: Result) -> Result:
        expected = [(stage.id, [task.id for task in stage.tasks]) for stage in self._marks.stages]
        if [(stage.id, [task.id for task in stage.tasks]) for stage in result.stages] != expected:
            raise ValueError
        row = graded_row(Student("", ""), "", self._marks.apply(result), (), ())
        feedback_page(row, result, {})
        return replace(result, code="stages")

    def _adjustments(self, decisions: str | None) -> Adjustments | None:
        files = files_in(self._given / "decisions")
        if decisions is not None:
            files = [self._home / ADJUSTMENTS]
            files[0].write_bytes(decisions.encode("utf-8", "replace"))
        if not files:
            return None
        marks = self._marks
        return read_adjustments(files, marks.max_score, marks.assignment, marks.criterion_points)

    def _source(self) -> Path:
        """One archive or one folder is the download. Several are each a student's."""
        given = files_in(self._given / "download")
        return given[0] if len(given) == 1 else self._given / "download"

    def _given_file(self, kind: str) -> Path | None:
        return next(iter(files_in(self._given / kind)), None)

    def _without_folders(self, text: str) -> str:
        for folder in (*files_in(self._given), self._out, self._home):
            text = text.replace(f"{folder}/", "")
        return text


def start() -> Callable[[str], str]:
    return Office(GIVEN, Path(tempfile.mkdtemp())).handle


def _files(work: Work) -> dict[str, str]:
    return {path: _encoded(content) for path, content in work.files.items()}


def _encoded(content: bytes) -> str:
    return base64.b64encode(content).decode("ascii")
