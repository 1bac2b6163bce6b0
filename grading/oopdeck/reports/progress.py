"""Tells a student that a change has helped, while its task still fails."""

from ..result import Result


def progress(before: Result, after: Result) -> str:
    """Empty if nothing is better, or if the task now passes, which its own mark shows."""
    old, new = before.stages[0], after.stages[0]
    task = new.next_task
    if old.id != new.id or not task or not old.next_task or old.next_task.id != task.id:
        return ""
    was, now = old.failures(old.next_task), new.failures(task)
    if after.problems or was[0].status in ("todo", "blocked"):
        return ""
    if {check.id for check in now} < {check.id for check in was}:
        count = sum(check.task == task.id for check in new.checks)
        return f"That helped: task {task.id} now passes {count - len(now)} of its {count} checks."
    if was[0].id == now[0].id and was[0].stack and not now[0].stack and now[0].status == "failed":
        return "That helped: the error is gone. The result is not right yet."
    return ""
