"""Words for a check, or an import, that had to be stopped."""

from collections.abc import Mapping

from .. import limits
from ..checks.declare import Check
from ..engine.loader import Cut
from ..submission import syntax
from ..submission.model import Source
from ..submission.vet import quote_line
from ..tutor import slips
from ..tutor.import_problems import at_top_level
from ..tutor.outcome import Outcome, Status, labelled, paragraphs
from .job import Reason, Stall

STATUS: dict[Reason, Status] = {
    "loop": "timeout",
    "waiting": "timeout",
    "memory": "failed",
    "file": "failed",
    "input": "failed",
    "crash": "crashed",
}
AT_IMPORT: dict[Reason, str] = {
    "loop": "runs an endless loop",
    "waiting": "waits for ever",
    "memory": "uses up the memory",
    "file": "fills the disk",
    "input": "waits for input(), or starts a game that does",
    "crash": "crashes Python",
}


def stalled_outcome(
    stall: Stall, check: Check, transcript: list[str], files: Mapping[str, Source]
) -> Outcome:
    seconds = check.seconds or limits.CPU_SECONDS
    got = {
        "loop": f"no end, so it was stopped (the limit is {seconds:g} seconds of processor time)",
        "waiting": "a wait for something that never came, so it was stopped",
        "memory": f"ever more memory in use (the limit is {limits.MEMORY_BYTES >> 20} MB)",
        "file": f"a file over the limit of {limits.FILE_BYTES >> 20} MB",
        "input": "a call of input(), again and again. Use the console's ask(...) instead",
        "crash": "a crash of Python itself, or an end to its process",
    }[stall.reason]
    rows = [labelled("expected", "an answer"), labelled("got", got)]
    where = None
    if stall.culprit:
        source, line = files[stall.culprit.filename], stall.culprit.line
        if stall.reason in ("loop", "memory"):
            line = syntax.loop_around(source, line)
        where = f"{source.path}:{line}"
        rows.append(labelled("at", f"{where}   {quote_line(source.text, line).strip()}"))
    found = {"loop": slips.ENDLESS_LOOP, "memory": slips.GROWING_LIST}.get(stall.reason)
    return Outcome(
        STATUS[stall.reason],
        paragraphs(transcript + rows),
        where,
        diagnosis=found.text if found else None,
        misconception=found.name if found else None,
    )


def cut_for(stall: Stall, files: Mapping[str, Source]) -> tuple[str, Cut] | None:
    """Where to cut a file short, if the stall came while it was being imported."""
    for frame in reversed(stall.stack):
        if frame.function == "<module>" and frame.filename in files:
            source = files[frame.filename]
            line = syntax.loop_around(source, frame.line)
            return frame.filename, Cut(line, at_top_level(source, line, AT_IMPORT[stall.reason]))
    return None
