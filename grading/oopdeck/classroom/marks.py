"""Which stages count, and what each task is worth."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..course import Course, Stage
from ..course.toml_file import Table, read_toml
from ..errors import OopdeckError
from ..result import Result

FORMAT = 1


@dataclass(frozen=True)
class Marks:
    stages: tuple[Stage, ...]  # those that count, with the instructor's points

    @property
    def stage_ids(self) -> list[str]:
        return [stage.id for stage in self.stages]

    @property
    def max_score(self) -> int:
        return sum(stage.points for stage in self.stages)

    def apply(self, result: Result) -> Result:
        """The same passes and failures at these points. A stage that counts is not optional."""
        points = {task.id: task.points for stage in self.stages for task in stage.tasks}
        stages = []
        for stage in result.stages:
            tasks = tuple(
                replace(t, score=points[t.id] * (t.status == "passed"), max_score=points[t.id])
                for t in stage.tasks
            )
            stages.append(replace(stage, tasks=tasks, optional=False))
        return replace(result, stages=tuple(stages))

    def as_toml(self) -> str:
        names = ", ".join(f'"{name}"' for name in self.stage_ids)
        points = (f'"{task.id}" = {task.points}' for stage in self.stages for task in stage.tasks)
        return "\n".join([f"format = {FORMAT}", f"stages = [{names}]", "", "[points]", *points, ""])


def choose_marks(course: Course, names: Sequence[str] = (), file: Path | None = None) -> Marks:
    """Count the stages in `names`; with none, those in `file`; with none there, the required."""
    stages, points = course.required, {}
    if file:
        table = read_toml(file)
        table.require_format(FORMAT)
        table.allow_only(["format", "stages", "points"])
        stages = _read_stages(course, table)
        points = _read_points(course, table.table("points"), None if names else stages)
    marks = Marks(
        tuple(
            replace(s, tasks=tuple(replace(t, points=points.get(t.id, t.points)) for t in s.tasks))
            for s in course.select(names) or stages
        )
    )
    if not marks.max_score:
        raise OopdeckError(f"{file}: points: every task that counts is worth 0")
    return marks


def _read_stages(course: Course, table: Table) -> tuple[Stage, ...]:
    if "stages" not in table.values:
        return course.required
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
    if "stages" in flat.values:
        raise flat.error("stages", "belongs above the line [points]")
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
