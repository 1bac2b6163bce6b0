"""One stage's result, for the page. web/src/python/messages.ts matches."""

from typing import Any

from ...result import CheckResult, Result, StageResult, TaskResult


def describe_result(result: Result) -> dict[str, Any]:
    (marked,) = result.stages
    return {
        "score": marked.score,
        "max_score": marked.max_score,
        "passed": result.passed,
        "mend": None if marked.is_untouched else marked.mend,
        "problems": [vars(problem) for problem in result.problems],
        "advice": [vars(remark) for remark in (*marked.advice, *result.notes)],
        "tasks": [_task(marked, task) for task in marked.tasks],
    }


def _task(stage: StageResult, task: TaskResult) -> dict[str, Any]:
    failures = stage.failures(task)
    passes = (c for c in stage.checks if c.task == task.id and c.status == "passed")
    return vars(task) | {
        "failures": [_check(check) for check in failures],
        "printing": [_check(check) for check in passes if check.output.strip()],
    }


def _check(check: CheckResult) -> dict[str, Any]:
    return check.to_json() | {"rows": [row._asdict() for row in check.rows]}
