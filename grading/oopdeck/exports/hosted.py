"""Grades the one submission that a hosted service has, just as `oopdeck grade` would."""

import textwrap
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from ..classroom.intake.arrange import Work, take_in
from ..classroom.intake.entries import DiskEntry, Unreadable
from ..classroom.intake.unpack import Upload
from ..classroom.marks import choose_marks
from ..classroom.running.protection import confinement_warning
from ..classroom.running.worker import grade_work
from ..grader import Grader
from ..reports.class_rows import add_up
from ..reports.plain_text import harmless
from ..result import CheckResult, Result, StageResult, TaskResult
from .bundle import MARKS_FILE, bundled_course

RESUBMIT = "Run `oopdeck submit`, and hand in the files in the zip that it makes."
MOST_FAILURES = 3  # shown for one task


@dataclass(frozen=True)
class TaskGrade:
    id: str
    name: str
    passed: bool
    score: float
    max_score: int
    text: str


@dataclass(frozen=True)
class Grade:
    tasks: list[TaskGrade]
    text: str

    @property
    def score(self) -> float:
        return add_up(task.score for task in self.tasks)

    @property
    def max_score(self) -> int:
        return sum(task.max_score for task in self.tasks)


def grade_hosted(bundle: Path, submission: Path, whole_numbers: bool = False) -> Grade:
    """With `whole_numbers`, each task's partial credit is rounded down."""
    if warning := confinement_warning():
        print(warning)
    course = bundled_course()
    marks = choose_marks(course, file=bundle / MARKS_FILE)
    with Grader(course, course.select(marks.stage_ids)) as grader, ExitStack() as clean_up:
        try:
            work = take_in(course, marks.stages, [Upload("", DiskEntry(submission.resolve()))])
        except Unreadable as error:
            text = harmless(f"This submission could not be graded. {error} {RESUBMIT}")
            tasks = [task for stage in marks.stages for task in stage.tasks]
            return Grade([TaskGrade(t.id, t.title, False, 0, t.points, text) for t in tasks], text)
        grader.is_unhurried = True  # nobody would be asked to review a score that was cut short
        grader.counts_checks = marks.counts_checks
        result = marks.apply(grade_work(grader, work, clean_up))
    earned = {} if whole_numbers else marks.earned(result)
    grades = [
        _task(stage, task, earned.get(task.id, task.score))
        for stage in result.stages
        for task in stage.tasks
    ]
    return Grade(grades, _overview(result, work, add_up(task.score for task in grades)))


def _overview(result: Result, work: Work, score: float) -> str:
    parts = [f"Score: {score}/{result.max_score}"]
    parts += [f"Check what you handed in: {doubt}" for doubt in work.doubts_about(result)]
    parts += work.remarks
    parts += [f"Problem: {problem.where}\n{problem.message}" for problem in result.problems]
    parts += [f"Note: {note.where}\n{note.message}" for note in result.notes]
    parts += [
        f"{stage.id} was checked with the course's own earlier stages in place of yours, so "
        f"that the mistake in {stage.mend} costs only once."
        for stage in result.stages
        if stage.foundation == "reference" and not stage.is_untouched
    ]
    return harmless("\n\n".join(parts))


def _task(stage: StageResult, task: TaskResult, score: float) -> TaskGrade:
    failures = stage.failures(task)
    shown = failures[: 1 if task.status in ("todo", "blocked") else MOST_FAILURES]
    parts = list(map(_failure, shown))
    if task.carried:
        parts.append(f"Marked as if task {task.carried} were right, so that it costs only once.")
    text = harmless("\n\n\n".join(parts))
    return TaskGrade(task.id, task.title, not failures, score, task.max_score, text)


def _failure(check: CheckResult) -> str:
    printed = check.output.strip() and f"Your code printed:\n{textwrap.indent(check.output, '  ')}"
    heading = f"{check.title}\n{check.where or ''}".strip()
    return "\n\n".join(filter(None, [heading, check.message, check.diagnosis, printed]))
