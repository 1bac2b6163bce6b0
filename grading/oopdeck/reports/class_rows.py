"""The little that the class-wide reports keep of each student."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ..result import Result, Status
from .points import rounded

TOO_SLOW = (
    "Their code is so slow that grading was cut short, and this score may be too low. To finish "
    "it, grade again with --unhurried."
)
LOOKED_AT = "The instructor has looked at this:"
Standing = Literal["graded", "review", "unmarked", "not graded"]


def folded(text: str) -> str:
    """Without case or accents."""
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))


@dataclass(frozen=True)
class Student:
    name: str
    id: str
    late: bool = False

    @property
    def sort_key(self) -> tuple[str, str, str]:
        return folded(self.name), self.id, self.name


@dataclass(frozen=True)
class Misconception:
    diagnosis: str
    tasks: tuple[str, ...]


@dataclass(frozen=True)
class LineComment:
    path: str
    line: int
    text: str


@dataclass(frozen=True)
class Step:
    """One line of the arithmetic from the checks' score to the final grade."""

    label: str
    change: str  # such as "-2.5"; "" where the score is set, and not changed
    total: float | None  # after it

    @property
    def shown(self) -> str:
        return self.change or str(self.total)


@dataclass(frozen=True)
class Row:
    student: Student  # as the download has them
    stem: str  # of the student's files in the output folder
    doubts: tuple[str, ...] = ()  # why the instructor must look before the grade stands
    remarks: tuple[str, ...] = ()
    scores: tuple[float, ...] = ()  # for each stage; none if it was not graded
    statuses: tuple[Status, ...] = ()  # for each task
    misconceptions: dict[str, Misconception] = field(default_factory=dict)
    points: tuple[float, ...] = ()  # for each task, exact; only where there is partial credit
    steps: tuple[Step, ...] = ()
    out_of: int = 0
    comment: str = ""  # the instructor's, for the student
    real_name: str = ""  # the roster's
    course_note: str = ""  # how the course that made the submission differs from this one
    is_superseded: bool = False  # by another submission of the same student's
    key: str = ""  # in the adjustments file, this means them and nobody else
    work: str = ""  # the code of the work that counts for them
    staff_note: str = ""  # which no student sees
    rivals: tuple[tuple[str, ...], ...] = ()  # each has differing files that could be the same one
    rival_code: dict[str, str] = field(default_factory=dict)
    settled: tuple[str, ...] = ()  # the doubts that a decision has released
    marks: dict[str, float] = field(default_factory=dict)  # by criterion
    unmarked: tuple[str, ...] = ()  # the criteria that the grade waits for. The last doubt says so
    line_comments: tuple[LineComment, ...] = ()
    holds: tuple[str, ...] = ()  # those of the doubts that no `accept` or `total` settles

    @property
    def name(self) -> str:
        return self.real_name or self.student.name

    @property
    def raw(self) -> float | None:
        """What the checks gave."""
        return add_up(self.points or self.scores) if self.scores else None

    @property
    def total(self) -> float | None:
        """The final grade. A criterion that is not marked does not count as 0: there is none."""
        if self.unmarked:
            return None
        return self.steps[-1].total if self.steps else self.raw

    @property
    def flags(self) -> tuple[str, ...]:
        """The doubts, but for the wait for hand marks."""
        return self.doubts[:-1] if self.unmarked else self.doubts

    @property
    def standing(self) -> Standing:
        if self.total is None and not self.unmarked:
            return "not graded"
        if self.flags:
            return "review"
        return "unmarked" if self.unmarked else "graded"

    @property
    def note(self) -> str:
        label = [f"{self.standing.upper()}:"] if self.doubts else []
        steps = [f"{step.label}: {step.shown}." for step in self.steps[1:]]
        return " ".join(
            filter(None, [*label, *self.doubts, *steps, *self.remarks, self.course_note])
        )


def who(row: Row) -> str:
    return row.name if row.student.id in ("", row.name) else f"{row.name} ({row.student.id})"


def add_up(points: Iterable[float]) -> float:
    return rounded(sum(points))


def graded_row(
    student: Student,
    stem: str,
    result: Result,
    doubts: Sequence[str],
    remarks: Sequence[str],
    earned: Mapping[str, float] | None = None,
) -> Row:
    """`earned` has each task's exact points, which the result rounds down."""
    points = [[(earned or {}).get(t.id, t.score) for t in stage.tasks] for stage in result.stages]
    checks = [check for stage in result.stages for check in stage.checks]
    misconceptions: dict[str, Misconception] = {}
    for check in checks:
        if check.misconception and check.diagnosis and check.status != "passed":
            known = misconceptions.get(check.misconception, Misconception(check.diagnosis, ()))
            tasks = tuple(dict.fromkeys((*known.tasks, check.task)))
            misconceptions[check.misconception] = Misconception(known.diagnosis, tasks)
    blockers = dict.fromkeys(c.where for c in checks if c.status == "blocked" and c.where)
    stopped = [f"Some checks could not run, because of {', '.join(blockers)}."] if blockers else []
    return Row(
        student,
        stem,
        (*doubts, TOO_SLOW) if result.is_cut_short else tuple(doubts),
        (*remarks, *stopped),
        tuple(map(add_up, points)),
        tuple(task.status for stage in result.stages for task in stage.tasks),
        misconceptions,
        tuple(each for stage in points for each in stage) if earned else (),
    )


@dataclass(frozen=True)
class Summary:
    """How a run of `oopdeck grade` went."""

    lms: str | None
    rows: list[Row]
    max_score: int
    reused: int  # how many results came from an earlier run
    remarks: list[str]
    report: Path
    grades: Path
    feedback: Path
    assignment: str = ""
