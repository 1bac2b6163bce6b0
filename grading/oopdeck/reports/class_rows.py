"""The little that the class-wide reports keep of each student."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ..result import Result, Status

Standing = Literal["graded", "review", "not graded"]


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
class Row:
    student: Student
    stem: str  # of the student's files in the output folder
    doubts: tuple[str, ...] = ()  # why the instructor must look before the grade stands
    remarks: tuple[str, ...] = ()
    scores: tuple[int, ...] = ()  # for each stage; none if it was not graded
    statuses: tuple[Status, ...] = ()  # for each task
    misconceptions: dict[str, Misconception] = field(default_factory=dict)

    @property
    def total(self) -> int | None:
        return sum(self.scores) if self.scores else None

    @property
    def standing(self) -> Standing:
        return "not graded" if not self.scores else "review" if self.doubts else "graded"

    @property
    def note(self) -> str:
        label = [f"{self.standing.upper()}:"] if self.doubts else []
        return " ".join([*label, *self.doubts, *self.remarks])


def graded_row(
    student: Student, stem: str, result: Result, doubts: Sequence[str], remarks: Sequence[str]
) -> Row:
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
        tuple(doubts),
        (*remarks, *stopped),
        tuple(stage.score for stage in result.stages),
        tuple(task.status for stage in result.stages for task in stage.tasks),
        misconceptions,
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
