"""One stage's result, for the page. web/src/python/messages.ts matches."""

import re
from typing import Any

from ...result import Result, StageResult, TaskResult

SUMMARIES = {"passed": "passed", "todo": "to do", "blocked": "waiting", "timeout": "never ends"}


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
        "summary": _summary(task, failures[0].message if failures else ""),
        "failures": [vars(check) for check in failures],
        "printing": [vars(check) for check in passes if check.output.strip()],
    }


def _summary(task: TaskResult, message: str) -> str:
    needed = re.search(r"Task (\d+\.\d+)", message)
    if task.status == "todo" and needed and needed[1] != task.id:
        return f"needs task {needed[1]} first"
    return SUMMARIES.get(task.status, "not right yet")
