"""One student's failures beside their code: their feedback page, and their part of the report."""

from functools import lru_cache, partial

from markupsafe import Markup

from ..result import CheckResult, Result, StageResult, TaskResult
from .class_rows import Row
from .excerpts import excerpts, whole
from .pages import STATUS_MARKS, STATUS_WORDS, environment
from .plain_text import harmless

# The row, the result and the text. Both pages start with it, and it is the slow part of each.
_latest: list[tuple[Row, Result, str]] = []


def feedback_page(row: Row, result: Result, code: dict[str, str]) -> str:
    work = Markup(_findings(row, result, code) + _listings(code, list(code)))
    return environment().get_template("feedback.html").render(row=row, work=work)


def report_section(row: Row, result: Result, code: dict[str, str]) -> str:
    """Whole files only where a check failed or there is doubt, to keep the report small."""
    checks = (check for stage in result.stages for check in stage.checks)
    places = {(c.where or "").partition(":")[0] for c in checks if c.status != "todo"}
    paths = [path for path in code if path in places or any(path in d for d in row.doubts)]
    return _findings(row, result, code) + _listings(code, paths)


def _listings(code: dict[str, str], paths: list[str]) -> str:
    listings = [whole(path, code[path]) for path in paths]
    return environment().get_template("student_code.html").render(listings=listings)


def _findings(row: Row, result: Result, code: dict[str, str]) -> str:
    for known_row, known_result, text in _latest:
        if known_row is row and known_result is result:
            return text
    tasks = (task.id for stage in result.stages for task in stage.tasks)
    template = environment().get_template("student.html")
    text = template.render(
        row=row,
        result=result,
        excerpts=partial(excerpts, code),
        failures=_failures,
        earned=dict(zip(tasks, row.points, strict=False)),
        share=_share,
        task_item=_task_item,
        carried=_carried,
    )
    _latest[:] = [(row, result, text)]
    return text


@lru_cache(maxsize=512)  # a class has few different ones, and a page has dozens
def _task_item(task: TaskResult, points: float, share: str) -> Markup:
    words = harmless(f"{STATUS_MARKS[task.status]} {task.id} {task.title}")
    return Markup('<li class="{}" title="{}">{} <b>{}/{}</b>{}</li>').format(
        task.status, STATUS_WORDS[task.status], words, points, task.max_score, share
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
