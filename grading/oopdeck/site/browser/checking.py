"""The engine's host in a browser: grades a stage, and stops code that no step counter reaches."""

import signal
from functools import cache
from pathlib import PurePosixPath
from types import FrameType
from typing import Any

from ...checks.signals import Endless, Interrupted, Stalled
from ...course import Course, Stage
from ...engine.grading import Grading
from ...engine.history import Reason
from ...engine.sandbox.context import Context
from ...engine.sandbox.monitor import Monitor
from ...engine.sandbox.stopwatch import Stopwatch
from ...submission import read_given
from ...submission.find import is_supplied
from . import page
from .clock import CLOCK, SLOWER_THAN_CPYTHON
from .folder import Files, Folder
from .host import RememberingHost
from .results import describe_result

LOOK_EVERY_SECONDS = 0.1
# So that a loop which the engine counts is stopped by the engine, as it is on every other host.
LATER_THAN_THE_ENGINE = 1.5
SLOWEST_COMPUTER = 10  # times as slow as usual, for a whole check with the course's own code


def bearing_on(course: Course, stage: Stage, files: Files) -> Files:
    """Without what the course supplies, and the stages that this one's code makes no use of.

    Files are slow in a browser: reading them all took longer than the checks.
    """
    others = {each.id for each in course.stages} - {s.id for s in course.with_foundations([stage])}
    theirs = {path: text for path, text in files.items() if not _is_supplied(path)}
    while True:
        wanted = {path: text for path, text in theirs.items() if path.split("/")[0] not in others}
        named = {name for name in others if any(name in text for text in wanted.values())}
        if not named:
            return wanted
        others -= named


@cache
def _is_supplied(path: str) -> bool:
    return is_supplied(PurePosixPath(path))


class Checker(Monitor):
    def __init__(self, course: Course, folder: Folder) -> None:
        self._folder = folder
        self.context = context = Context(course, read_given(course), self)
        host = RememberingHost(context, lambda stage: bearing_on(course, stage, folder.held))
        self.grader = Grading(course, None, host)
        self.grader.is_unhurried = True  # or a slow computer would cut a result short
        self._guard = context.guard
        self._stopwatch = Stopwatch(self._guard, 0)
        signal.signal(signal.SIGUSR1, self._look)
        CLOCK.slowdown = self._slowdown

    def check(self, stage: Stage, quick: bool) -> dict[str, Any]:
        return describe_result(self.grader.grade(self._folder.root, [stage], quick=quick))

    def trace(self, stage: Stage, check_id: str) -> dict[str, Any]:
        return self.grader.trace(self._folder.root, stage, check_id)

    def stop_here(self, reason: Reason) -> None:
        """As Stalled, for which the tutor tries no edits: each would hang Python again."""
        try:
            self._guard.stop_here(reason)
        except Endless:
            tripped = self._guard.tripped
            if isinstance(tripped, Endless):
                self._guard.tripped = Stalled(reason).with_traceback(tripped.__traceback__)
            raise Stalled(reason) from None

    def _slowdown(self) -> float:
        """Not for the checks themselves: a student with an endless loop waits for those."""
        return SLOWER_THAN_CPYTHON * page.slowness() if self._guard.is_experiment else 1

    def begin(self) -> None:
        self._stopwatch = Stopwatch(self._guard, CLOCK())
        page.allow(LOOK_EVERY_SECONDS)

    def end(self) -> None:
        page.allow(None)

    def _look(self, _: int, innermost: FrameType | None) -> None:
        guard, stopwatch = self._guard, self._stopwatch
        if innermost is None or guard.seconds is None:
            page.allow(None)
            return
        stopwatch.look(innermost, CLOCK())
        if guard.stall is None:
            share = max(stopwatch.share_of_the_call, stopwatch.share_of_the_run / SLOWEST_COMPUTER)
            if share <= LATER_THAN_THE_ENGINE:
                page.allow(LOOK_EVERY_SECONDS)
                return
            guard.note_stall("loop", innermost, stopwatch.culprit)
            guard.learn(was_counted=False)
        if stopwatch.culprit:
            raise Interrupted
