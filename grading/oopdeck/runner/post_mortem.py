"""Accounts for the check that a child died in, from what it left behind."""

import re
from collections import deque
from dataclasses import replace
from typing import Any

from .. import limits
from ..checks.failure import Frame
from ..engine import events
from ..engine.history import Reason, Stall
from ..engine.job import Job, Run
from ..errors import COULD_NOT_RUN, GraderFault
from .system import ran_out_of_wall_time, was_frozen

MOST_LINES = 1_000


class PostMortem:
    def __init__(self) -> None:
        self.exit_code: int | None = None
        self.has_used_system = False
        self._has_started = self._has_failed = self._is_out_of_memory = False
        self._lines: deque[str] = deque(maxlen=MOST_LINES)
        self._stall: Stall | None = None
        self._output = ""

    def note(self, line: str) -> None:
        self._lines.append(line[:1_000])

    def take(self, event: events.Event) -> None:
        match event:
            case events.Plan():
                self._has_started = True
            case events.OutOfMemory():
                self._is_out_of_memory = True
            case events.Crashed(text):
                self.note(text)
                self._has_failed = True
            case events.GaveUp(stall, output):
                self._stall, self._output = stall, output

    def require_a_start(self) -> None:
        if not self._has_started or (self._has_failed and not self.has_used_system):
            words = "".join(self._lines)[-2_000:]
            raise GraderFault(COULD_NOT_RUN + words)

    def account_for(self, job: Job, run: Run) -> None:
        from ..engine.stalls import kept_private, stalled_outcome
        from ..tutor.transcript import transcript

        files = {source.filename: source for source in job.sources.values()}
        was_impatient = job.history.has_frozen
        stall = self._stall or self._stall_from_dump(job, files)
        if was_impatient and stall.reason == "loop" and not stall.culprit:
            job.history.has_frozen = False  # the short wait ran out, and in none of their code
            return
        was_shortened = was_impatient or job.history.is_shortened(stall)
        theirs = [frame for frame in stall.stack if frame.filename in files]
        if job.history.has_frozen and not was_impatient:
            job.history.spent += limits.FROZEN_CPU_SECONDS
        was_timed = not self._stall and ran_out_of_wall_time("".join(self._lines))
        # The dump also holds the watchdog's thread, which is at another line each time.
        seen = replace(stall, stack=theirs or stall.stack)
        if was_timed and not job.history.confirms_timeout(seen):
            return  # the check is run again
        if job.history.learn(replace(stall, stack=theirs), was_counted=False):
            return  # the check is run again, on the file as far as that line
        if not (job.history.has_died or self._stall):
            job.history.has_died = True  # passes may have died with it, so which check is unknown
            return
        for check in run.waiting(job)[:1]:
            name = check.id.partition("[")[0]
            calls = [frame for frame in stall.stack if frame.function == name]
            told = transcript(calls[0].filename, name, calls[0].line) if calls else []
            outcome = replace(stalled_outcome(stall, told, files), output=self._output)
            run.outcomes[check.id] = kept_private(outcome) if check.is_private else outcome
            run.fatal.add(check.id)
            if was_shortened:
                run.shortened.add(check.id)
            job.history.has_failed = True

    def _stall_from_dump(self, job: Job, files: dict[str, Any]) -> Stall:
        """Read the stack that `faulthandler` wrote as the process died."""
        log = "".join(self._lines)
        places = re.findall(r'(?m)^  File "(.*)", line (\d+) in (.*?)\r?$', log)
        stack = [Frame(_unescape(name), int(line), function) for name, line, function in places]
        theirs = [frame for frame in stack if frame.filename in files]
        reason: Reason = "memory" if self._is_out_of_memory else "crash"
        if was_frozen(self.exit_code, log):
            reason, job.history.has_frozen = "loop", True
        elif reason == "crash" and not (theirs or self.has_used_system):
            # Such code has no means to end a process, so something else on this machine did.
            raise GraderFault(
                "The process that ran the checks was stopped from outside, so there is "
                "no grade. Is this machine short of memory? Try again."
            )
        return Stall(reason, stack[::-1], theirs[0] if theirs else None)


def _unescape(filename: str) -> str:
    """`faulthandler` writes whatever is not ASCII as an escape."""
    escape = r"\\(?:x([89a-f][0-9a-f])|u([0-9a-f]{4})|U([0-9a-f]{8}))"
    return re.sub(escape, lambda found: chr(int(found[found.lastindex or 0], 16)), filename)
