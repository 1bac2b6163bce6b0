"""One student's failures beside their code: their feedback page, and their part of the report."""

from functools import partial

from ..result import CheckResult, Result, StageResult, TaskResult
from .class_rows import Row
from .excerpts import excerpts, whole
from .pages import environment


def feedback_page(row: Row, result: Result, code: dict[str, str]) -> str:
    return _render("feedback.html", row, result, code, list(code))


def report_section(row: Row, result: Result, code: dict[str, str]) -> str:
    """Whole files only where a check failed or there is doubt, to keep the report small."""
    checks = (check for stage in result.stages for check in stage.checks)
    places = {(c.where or "").partition(":")[0] for c in checks if c.status != "todo"}
    paths = [path for path in code if path in places or any(path in d for d in row.doubts)]
    return _render("student.html", row, result, code, paths)


def _render(template: str, row: Row, result: Result, code: dict[str, str], paths: list[str]) -> str:
    tasks = (task.id for stage in result.stages for task in stage.tasks)
    return (
        environment()
        .get_template(template)
        .render(
            row=row,
            result=result,
            listings=[whole(path, code[path]) for path in paths],
            excerpts=partial(excerpts, code),
            failures=_failures,
            earned=dict(zip(tasks, row.points, strict=False)),
            share=_share,
            carried=_carried,
        )
    )


def _share(stage: StageResult, task: TaskResult) -> str:
    passes = [check.status == "passed" for check in stage.checks if check.task == task.id]
    return "" if all(passes) else f" ({sum(passes)} of {len(passes)} checks)"


def _carried(stage: StageResult) -> dict[str, list[str]]:
    """For each faulty task, those that were marked with it put right."""
    carried: dict[str, list[str]] = {}
    for task in stage.tasks:
        if task.carried:
            carried.setdefault(task.carried, []).append(task.id)
    return carried


def _failures(stage: StageResult, task: TaskResult) -> list[CheckResult]:
    """One that has a diagnosis teaches the most, so it comes first."""
    return sorted(stage.failures(task), key=lambda check: not check.diagnosis)
