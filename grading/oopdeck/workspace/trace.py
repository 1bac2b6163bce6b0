"""`oopdeck trace`: chooses the check to follow, and records it."""

from pathlib import Path
from typing import Any

from ..course import Task
from ..engine.grading import Grading
from ..errors import OopdeckError
from ..result import CheckResult, Result, StageResult
from ..tutor.outcome import labelled, paragraphs
from .safe_files import replace_file

WENT_WRONG = ("failed", "timeout", "crashed")
MOST_LINES = 7


class NothingToTrace(OopdeckError):
    """Its message says why, and what to do instead."""


def trace_of(
    grader: Grading, code: Path, result: Result, task: Task | None = None
) -> dict[str, Any]:
    """Of the first check that fails. A task that is named is traced even if it passes."""
    marked = next((stage for stage in result.counted if not stage.passed), result.counted[-1])
    check = _chosen(marked, task)
    trace = grader.trace(code, grader.course.stage(marked.id), check.id)
    if not trace["steps"]:
        reason = paragraphs(check.transcript, check.text) or "It passes."
        raise NothingToTrace(f"This check has no lines to follow: {check.title}\n\n{reason}")
    if check.expected is not None and (got := check.got) is not None:
        if got.count("\n") >= MOST_LINES:  # it may hold a trace of its own
            got = got.partition(". ")[0]
        trace["ending"] = f"{labelled('expected', check.expected)}\n{labelled('got', got)}"
    elif check.status == "passed" and not trace["ending"]:
        trace["diagnosis"] = "This check passes."
    trace["start"] = _first_wrong_step(trace["steps"], check)
    return {"title": f"Task {check.task}: {check.title}", "diagnosis": check.diagnosis} | trace


def _first_wrong_step(steps: list[dict[str, Any]], check: CheckResult) -> int:
    """Where a viewer opens: at the line that is blamed, or else as the check's last call begins."""
    if check.status == "passed":
        return 0
    if check.misconception:
        for number, step in enumerate(steps):
            if f"{step['file']}:{step['line']}" == check.where:
                return number
    calls = [number for number, step in enumerate(steps) if step["kind"] == "call"]
    return min(reversed(calls), key=lambda number: steps[number]["depth"], default=0)


def _chosen(stage: StageResult, task: Task | None) -> CheckResult:
    tasks = [each for each in stage.tasks if task is None or each.id == task.id]
    failures = [check for each in tasks for check in stage.failures(each)]
    wrong = [check for check in failures if check.status in WENT_WRONG]
    if wrong:
        return min(wrong, key=lambda check: check.id.startswith("private-"))
    if failures:
        reason = failures[0].text.partition("\n")[0]
        raise NothingToTrace(f"There is nothing to trace yet. {reason}")
    if task is None:
        raise NothingToTrace(
            "Every check passes, so there is no failure to trace. To watch a task that works, "
            f"name it: oopdeck trace {stage.tasks[0].id}"
        )
    return next(check for check in stage.checks if check.task == task.id)


def require_room_for_a_page(file: Path) -> None:
    """Only an earlier trace is written over."""
    if file.is_dir():
        raise OopdeckError(f"{file} is a folder. Give a file's name, such as trace.html.")
    if file.is_file() and (content := file.read_bytes()):
        if not (content.startswith(b"<!doctype html>") and b"OopdeckTrace.mount(" in content):
            raise OopdeckError(f"{file} is there already, and is not a trace. Give another name.")


def write_page(trace: dict[str, Any], file: Path) -> None:
    from ..trace.page import page

    replace_file(file, page(trace).encode("utf-8", "replace"))
