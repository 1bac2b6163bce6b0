"""Which stages count, what each task and each criterion is worth, and what lateness costs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..course import Course, Stage
from ..course.toml_file import Table, read_toml
from ..errors import OopdeckError
from ..result import Result
from .decisions.late import EXAMPLE, LatePolicy, read_due, read_late
from .spreadsheet import squashed

FORMAT = 1
CREDITS = ("tasks", "checks")
TERMS = ["stages", "credit", "late", "criteria"]  # what an assignment may set for itself


@dataclass(frozen=True)
class Criterion:
    """Something that a person marks, such as design."""

    name: str
    points: int


@dataclass(frozen=True)
class Marks:
    stages: tuple[Stage, ...]  # those that count, with the instructor's points
    credit: str = "tasks"  # with "checks", each check that passes earns its share of a task
    late: LatePolicy = LatePolicy()
    criteria: tuple[Criterion, ...] = ()
    assignment: str = ""
    choices: tuple[str, ...] = field(default=(), compare=False)  # every assignment's name
    file: Path | None = field(default=None, compare=False)

    @property
    def stage_ids(self) -> list[str]:
        return [stage.id for stage in self.stages]

    @property
    def counts_checks(self) -> bool:
        return self.credit == "checks"

    @property
    def check_points(self) -> int:
        """The most that the checks can give."""
        return sum(stage.points for stage in self.stages)

    @property
    def criterion_points(self) -> dict[str, int]:
        return {criterion.name: criterion.points for criterion in self.criteria}

    @property
    def max_score(self) -> int:
        return self.check_points + sum(criterion.points for criterion in self.criteria)

    def earned(self, result: Result) -> dict[str, float]:
        """Each task's exact points. Round only their sum, or one that is shown."""
        points = self._points()
        earned: dict[str, float] = {}
        for stage in result.stages:
            checks = Counter(check.task for check in stage.checks)
            passes = Counter(check.task for check in stage.checks if check.status == "passed")
            for task in stage.tasks:
                earned[task.id] = points[task.id] if task.status == "passed" else 0
                if self.counts_checks and 0 < passes[task.id] < checks[task.id]:
                    earned[task.id] = points[task.id] * passes[task.id] / checks[task.id]
        return earned

    def apply(self, result: Result) -> Result:
        """The same passes and failures at these points. A stage that counts is not optional.

        A result's scores are whole numbers, so here partial credit is rounded down.
        """
        points, earned = self._points(), self.earned(result)
        stages = []
        for stage in result.stages:
            tasks = tuple(
                replace(t, score=int(earned[t.id]), max_score=points[t.id]) for t in stage.tasks
            )
            stages.append(replace(stage, tasks=tasks, optional=False))
        return replace(result, stages=tuple(stages))

    def as_toml(self) -> str:
        """For a hosted grader, whose service has a late policy and hand marks of its own."""
        names = ", ".join(f'"{name}"' for name in self.stage_ids)
        lines = [f"format = {FORMAT}", f"stages = [{names}]", f'credit = "{self.credit}"']
        points = (f'"{task}" = {points}' for task, points in self._points().items())
        return "\n".join([*lines, "", "[points]", *points, ""])

    def _points(self) -> dict[str, int]:
        return {task.id: task.points for stage in self.stages for task in stage.tasks}


def choose_marks(
    course: Course,
    names: Sequence[str] = (),
    file: Path | None = None,
    assignment: str | None = None,
) -> Marks:
    """Count the stages in `names`, or else the assignment's, the file's or the required ones.

    With no `file`, the course's own marks file is read, if it has one.
    """
    if names and assignment:
        raise OopdeckError("An assignment has its own stages. Give --assignment or --stage.")
    file = file or course.marks_file
    if assignment and not file:
        raise OopdeckError(
            f'There is no assignment "{assignment}", because this course names none. They are in '
            "the instructor's marks file: give that with --marks FILE."
        )
    marks, points = Marks(course.required), {}
    if file:
        table = read_toml(file)
        table.require_format(FORMAT)
        table.allow_only(["format", "points", "assignments", *TERMS])
        marks = _read_terms(course, table, marks)
        assignments = _read_assignments(course, table.table("assignments"), marks)
        counted = [stage for each in (marks, *assignments) for stage in each.stages]
        points = _read_points(course, table.table("points"), None if names else counted)
        marks = _named(file, assignments, assignment) if assignment else marks
        marks = replace(marks, choices=tuple(each.assignment for each in assignments))
    stages = tuple(
        replace(s, tasks=tuple(replace(t, points=points.get(t.id, t.points)) for t in s.tasks))
        for s in course.select(names) or marks.stages
    )
    marks = replace(marks, stages=stages, file=file)
    if marks.late.is_per_day and not marks.late.due and (assignment or not marks.choices):
        raise OopdeckError(f"{file}: late.percent_per_day: needs `due`, such as due = {EXAMPLE}")
    if not marks.max_score:
        raise OopdeckError(f"{file}: points: every task that counts is worth 0")
    return marks


def _read_terms(course: Course, table: Table, inherited: Marks) -> Marks:
    credit = table.get("credit", str, inherited.credit)
    if credit not in CREDITS:
        raise table.error("credit", f'must be "tasks" or "checks", not "{credit}"')
    stages = _read_stages(course, table) if "stages" in table.values else inherited.stages
    late = read_late(table.table("late"), inherited.late)
    criteria = _read_criteria(table) if "criteria" in table.values else inherited.criteria
    return Marks(stages, credit, replace(late, due=read_due(table) or late.due), criteria)


def _read_criteria(table: Table) -> tuple[Criterion, ...]:
    if table.values["criteria"] == []:  # an assignment that has none of the file's
        return ()
    if not isinstance(table.values["criteria"], list):
        raise table.error("criteria", "each needs its own heading, in double brackets: [[ ]]")
    criteria: dict[str, Criterion] = {}
    for own in table.tables("criteria"):
        for key in own.values.keys() & {"stages", "credit", "due"}:
            raise own.error(key, "belongs above the criteria")
        own.allow_only(["name", "points"])
        name, points = " ".join(own.get("name", str).split()), own.get("points", int)
        if not (squashed(name) and name[0].isalnum()):
            raise own.error("name", "must begin with a letter or a digit")
        if squashed(name) in criteria:
            raise own.error("name", f'another criterion is called "{name}"')
        if points < 1:
            raise own.error("points", "must be 1 or more")
        criteria[squashed(name)] = Criterion(name, points)
    return tuple(criteria.values())


def _read_assignments(course: Course, table: Table, inherited: Marks) -> list[Marks]:
    assignments = []
    for name in table.values:
        own = table.table(name)
        own.allow_only(["due", *TERMS])
        own.get("stages", list)
        assignments.append(replace(_read_terms(course, own, inherited), assignment=name))
    return assignments


def _named(file: Path, assignments: Sequence[Marks], name: str) -> Marks:
    exact = [each for each in assignments if each.assignment == name]
    for marks in exact or [each for each in assignments if each.assignment.lower() == name.lower()]:
        return marks
    listing = "".join(f"\n  {a.assignment}: {', '.join(a.stage_ids)}" for a in assignments)
    choices = f"Choose from:{listing}" if listing else f"{file} has no [assignments.NAME] table."
    raise OopdeckError(f'There is no assignment "{name}". {choices}')


def _read_stages(course: Course, table: Table) -> tuple[Stage, ...]:
    names = [str(name) for name in table.get("stages", list)]
    if not names:
        raise table.error("stages", "must name at least one stage")
    try:
        return course.select(names)
    except OopdeckError as error:
        raise table.error("stages", str(error)) from error


def _read_points(course: Course, table: Table, counted: Sequence[Stage] | None) -> dict[str, int]:
    # TOML reads an unquoted 2.3 as the key 3 in the table 2.
    flat = Table(table.file, dict(_flatten(table.values)), "points.")
    homes = {task.id: stage for stage in course.stages for task in stage.tasks}
    for key in flat.values.keys() & {"stages", "credit"}:
        raise flat.error(key, "belongs above the line [points]")
    flat.allow_only(homes)
    for key in flat.values:
        if flat.get(key, int) < 0:
            raise flat.error(key, "must be 0 or more")
        if counted is not None and homes[key] not in counted:
            raise flat.error(key, f"{homes[key].id} does not count. Add it to `stages`.")
    return flat.values


def _flatten(values: dict[str, object]) -> Iterator[tuple[str, object]]:
    for key, value in values.items():
        if isinstance(value, dict):
            yield from ((f"{key}.{inner}", points) for inner, points in value.items())
        else:
            yield key, value
