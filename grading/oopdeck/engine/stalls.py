"""Words for a check, or an import, that had to be stopped or was refused."""

from collections.abc import Mapping
from dataclasses import replace

from .. import limits
from ..analysis import syntax
from ..submission.compiling import quote_line
from ..submission.model import Problem, Source
from ..tutor import import_problems
from ..tutor.lab import Code
from ..tutor.outcome import Outcome, Place, Status
from .history import Reason, Stall

STATUS: dict[Reason, Status] = {
    "loop": "timeout",
    "waiting": "timeout",
    "memory": "failed",
    "file": "failed",
    "debugger": "failed",
    "crash": "crashed",
}
GOT: dict[Reason, str] = {
    "loop": "no end, so it was stopped",
    "waiting": "a wait for something that never came, so it was stopped",
    "memory": f"ever more memory in use (the limit is {limits.MEMORY_BYTES >> 20} MB)",
    "file": f"a file over the limit of {limits.FILE_BYTES >> 20} MB",
    "debugger": "a stop for the debugger",
    "crash": "a crash of Python itself, or an end to its process",
}
AT_IMPORT: dict[Reason, str] = {
    "loop": "runs an endless loop",
    "waiting": "waits for ever",
    "memory": "uses up the memory",
    "file": "fills the disk",
    "debugger": "stops for the debugger",
    "crash": "crashes Python",
}
CAUSES: dict[Reason, tuple[str, str]] = {
    "loop": (
        "endless-loop",
        "This line never finishes. Is it asked to go through something that has no end?",
    ),
    "memory": (
        "memory-used-up",
        "Something here grows for ever, most likely a list that is added to in a loop with no end, "
        "or while it is being gone through. What should make it stop?",
    ),
    "file": (
        "file-grows-for-ever",
        "Something here writes far more to a file than a game needs, most likely in a loop with no "
        "end. What should make it stop?",
    ),
    "debugger": (
        "breakpoint-left-in",
        "This line stops the program and waits for you to type debugger commands, and nobody is "
        "typing during a check. Delete it. To watch a check line by line, run `oopdeck trace`.",
    ),
}
CONFINED = (
    "Grading is confined: your code can read and write only in its own folder, and cannot use the "
    "network, start another program or use ctypes. This may work in your terminal, "
    "but the game must not need it."
)
PRIVATE = "This is one of your instructor's own checks, so its inputs are not shown."


def stalled_outcome(stall: Stall, transcript: list[str], files: Mapping[str, Source]) -> Outcome:
    name, text = CAUSES.get(stall.reason, (None, None))
    outcome = Outcome(STATUS[stall.reason], diagnosis=text, misconception=name)
    outcome = replace(outcome, calls=tuple(transcript), expected="an answer", got=GOT[stall.reason])
    if stall.culprit and stall.culprit.filename in files:
        source, line = files[stall.culprit.filename], stall.culprit.line
        if stall.reason == "memory":
            line = syntax.loop_around(source, line)
        elif stall.reason == "file":  # which may be noticed only as a `with` block closes it
            line = syntax.loop_around(source, syntax.first_loop_in_with(source, line))
        place = Place(where=f"{source.path}:{line}", code=quote_line(source.text, line).strip())
        return replace(outcome, where=place["where"], stack=(place,))
    return outcome


def kept_private(outcome: Outcome) -> Outcome:
    """Only a file that cannot run is the student's own affair; anything else may hold an input."""
    if outcome.status in ("passed", "blocked", "todo"):
        return replace(outcome, output="", diagnosis=None, misconception=None)
    return Outcome(outcome.status, PRIVATE, outcome.where)


def import_problem(
    stop: BaseException, stall: Stall | None, source: Source, loader: Code, is_confined: bool
) -> Problem:
    lines = [f.line for f in stall.stack if f.filename == source.filename] if stall else []
    if stall and lines:
        line = syntax.loop_around(source, lines[0])
        return import_problems.at_top_level(source, line, AT_IMPORT[stall.reason])
    problem = import_problems.explain(stop, source, loader)
    if isinstance(stop, PermissionError) and is_confined:
        return replace(problem, message=f"{problem.message}\n{CONFINED}")
    return problem
