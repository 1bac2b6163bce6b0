"""Asks the sandbox for questions, from the process that holds the grades."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..submission import Source, read_given
from .question import Question

if TYPE_CHECKING:  # the sandbox imports this module too, and has no need of the marking
    from ..engine.grading import Grading
    from ..engine.job import Guarded, Job
    from ..engine.suites import Case
    from ..result import StageResult


class Topic(NamedTuple):
    """What one question should be about, as far as the code allows. An empty part is open."""

    kind: str = ""
    task: str = ""
    ideas: tuple[str, ...] = ()  # any of these, the best first


@dataclass(frozen=True)
class Request:
    seed: str
    topics: tuple[Topic, ...] = (Topic(),) * 5
    avoid: frozenset[tuple[str, ...]] = frozenset()  # programs that were asked about already
    for_a_sheet: bool = False  # sheets and quizzes never share a program
    tasks: frozenset[str] = frozenset()  # those that pass
    supplied: tuple[Source, ...] = ()


def ask_for_questions(
    grader: Grading, folder: Path, marked: StageResult, request: Request
) -> list[Question]:
    """One for each topic, or fewer if the tasks that pass do not allow so many."""
    passing = frozenset(task.id for task in marked.tasks if task.status == "passed")
    stage = grader.course.stage(marked.id)
    if not passing:
        return []
    # A question quotes the code beneath the stage too, which must not be a withheld solution.
    may_borrow = all(each.shows_reference for each in grader.course.foundations(stage))
    borrows = may_borrow and marked.foundation == "reference"
    supplied = () if request.for_a_sheet else tuple(read_given(grader.course).values())
    make = partial(_make, replace(request, tasks=passing, supplied=supplied))
    made = grader.call(folder, stage, make, on_the_reference=borrows)
    try:
        return [Question.from_json(each) for each in made]
    except (TypeError, KeyError):
        return []  # the student's code ended the process, or wrote to its pipe


def _make(request: Request, job: Job, cases: list[Case], guarded: Guarded) -> object:
    from .making.compose import compose

    return [question.to_json() for question in compose(request, job, cases, guarded)]
