"""A grade, and the JSON that it is stored as."""

from dataclasses import dataclass, fields
from itertools import dropwhile
from typing import Any, Literal, TypeVar

from .errors import OopdeckError
from .submission.model import Problem
from .tutor.outcome import Outcome, Status

__all__ = ["FORMAT", "CheckResult", "Problem", "Result", "StageResult", "Status", "TaskResult"]

FORMAT = 1
CUT_SHORT = (
    "Grading was cut short here, because the code takes much longer to run than it should. The "
    "score may be too low. Fix the first failure, and look for work that the code repeats. "
    "To run every check, however long it takes, add --unhurried to the command."
)
T = TypeVar("T")


@dataclass(frozen=True)
class CheckName:
    id: str
    task: str
    title: str


@dataclass(frozen=True)
class CheckResult(Outcome, CheckName):
    """A check, and what became of it."""

    @property
    def needed_task(self) -> str | None:
        """Another task, which must be written before this check can run."""
        return None if self.waits_for == self.task else self.waits_for


@dataclass(frozen=True)
class TaskResult:
    id: str
    title: str
    score: int
    max_score: int
    status: Status  # of its first check that did not pass; "todo" only if no check went wrong
    # The faulty task that was put right to mark this one, so that its mistake costs only once.
    carried: str | None = None


@dataclass(frozen=True)
class StageResult:
    id: str
    title: str
    tasks: tuple[TaskResult, ...]
    checks: tuple[CheckResult, ...]
    foundation: Literal["own", "reference"] = "own"
    mend: str | None = None  # on the reference's foundation: the earlier task that is not right
    optional: bool = False
    advice: tuple[Problem, ...] = ()

    @property
    def score(self) -> int:
        return sum(task.score for task in self.tasks)

    @property
    def max_score(self) -> int:
        return sum(task.max_score for task in self.tasks)

    @property
    def passed(self) -> bool:
        return self.next_task is None

    @property
    def is_untouched(self) -> bool:
        return all(check.status == "todo" for check in self.checks)

    @property
    def next_task(self) -> TaskResult | None:
        return next((task for task in self.tasks if task.status != "passed"), None)

    def failures(self, task: TaskResult) -> list[CheckResult]:
        """The task's checks that did not pass, those that went wrong before those still to do."""
        failing = [c for c in self.checks if c.task == task.id and c.status != "passed"]
        return sorted(failing, key=lambda check: check.status == "todo")


@dataclass(frozen=True)
class Result:
    code: str  # the folder that was tested
    stages: tuple[StageResult, ...]
    problems: tuple[Problem, ...] = ()
    notes: tuple[Problem, ...] = ()

    @property
    def counted(self) -> tuple[StageResult, ...]:
        """The stages that make up the total.

        An optional one comes on top once it is begun, unless it only leads up to the required ones.
        """
        from_the_first_required = list(dropwhile(lambda stage: stage.optional, self.stages))
        stages = from_the_first_required or self.stages
        begun = (stage for stage in stages if not (stage.optional and stage.is_untouched))
        return tuple(begun) or self.stages

    @property
    def score(self) -> int:
        return sum(stage.score for stage in self.counted)

    @property
    def max_score(self) -> int:
        return sum(stage.max_score for stage in self.counted)

    @property
    def passed(self) -> bool:
        return not self.problems and all(stage.passed for stage in self.counted)

    @property
    def has_a_runaway(self) -> bool:
        checks = (check for stage in self.stages for check in stage.checks)
        return any(c.status == "timeout" or c.misconception == "memory-used-up" for c in checks)

    @property
    def is_cut_short(self) -> bool:
        """Whether time ran out, so that the score is only the least that was earned."""
        return any(problem.message == CUT_SHORT for problem in self.problems)

    @property
    def needs_review(self) -> bool:
        """Whether a person must look at the work before its score counts."""
        return any(problem.needs_review for problem in self.problems)

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "code": self.code,
            "score": self.score,
            "max_score": self.max_score,
            "problems": _dicts(self.problems),
            "notes": _dicts(self.notes),
            "stages": [
                {"id": stage.id, "score": stage.score, "max_score": stage.max_score}
                | vars(stage)
                | {key: _dicts(getattr(stage, key)) for key in ("tasks", "advice")}
                | {"checks": [check.to_json() for check in stage.checks]}
                for stage in self.stages
            ],
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Result":
        if data.get("format") != FORMAT:
            raise OopdeckError(
                f"This result has format {data.get('format')}, and this oopdeck reads {FORMAT}."
            )
        stages = [
            stage
            | {"tasks": _build(TaskResult, stage["tasks"])}
            | {"checks": tuple(map(CheckResult.from_json, stage["checks"]))}
            | {"advice": _build(Problem, stage["advice"])}
            for stage in data["stages"]
        ]
        problems, notes = _build(Problem, data["problems"]), _build(Problem, data["notes"])
        return cls(data["code"], _build(StageResult, stages), problems, notes)


def _dicts(items: tuple[object, ...]) -> list[dict[str, Any]]:
    return [dict(vars(item)) for item in items]


def _build(kind: type[T], items: list[dict[str, Any]]) -> tuple[T, ...]:
    """Keys that a later release has added are passed over."""
    known = {field.name for field in fields(kind)}  # type: ignore[arg-type]
    return tuple(kind(**{key: item[key] for key in known & item.keys()}) for item in items)
