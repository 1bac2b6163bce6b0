"""Decides which stage to show, and grades no more than it takes to decide."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ...course import Stage
from ...engine.scoring.marking import first_unfinished
from ...grader import Grader
from ...result import Result
from ..locate import as_seen_from_here
from ..trace import trace_of


class Focus:
    """Follows the student to the stage that they save, and moves on when a stage is done."""

    def __init__(self, grader: Grader, code: Path, stage: Stage | None) -> None:
        self._grader = grader
        self._course = grader.course
        self._code = code
        self._settled: set[str] = set()  # stages that had nothing left to do when last graded
        self.just_done: Stage | None = None
        self._latest: dict[str, Result] = {}
        first = stage or first_unfinished(self._standings())
        self.stage = first or (self._course.required or self._course.stages)[-1]
        self.result = self._latest.get(self.stage.id) or self._grade(self.stage)
        self._refined: Result | None = None
        self.is_course_done = first is None

    def _standings(self) -> Iterator[tuple[Stage, bool, bool]]:
        for stage in self._course.stages:
            result = self._latest[stage.id] = self._grade(stage)
            yield stage, result.passed, result.stages[0].is_untouched and not result.problems

    @property
    def is_provisional(self) -> bool:
        """Whether the result is the quick one, to which a slower look may add."""
        statuses = {task.status for task in self.result.stages[0].tasks}
        return self.result is not self._refined and bool(statuses - {"passed", "todo", "blocked"})

    def refine(self) -> bool:
        """Take that look. True if it changes the result."""
        if not self.is_provisional:
            return False
        quick = self._refined = self.result  # so that a failure here is not tried for ever
        self.result = self._refined = self._grade(self.stage, quick=False)
        return self.result != quick

    def go_to(self, stage: Stage) -> None:
        self.result = self._grade(stage)
        self.stage, self.just_done, self.is_course_done = stage, None, False

    def follow(self, saved: set[str], announce: Callable[[], None] = lambda: None) -> None:
        """`saved` holds paths in the code's folder.

        `announce` is called when a stage is done, before the time is spent to grade the next.
        """
        folders = {path.partition("/")[0] for path in saved}
        touched = [stage for stage in self._course.stages if stage.id in folders]
        was_settled = set(self._settled)
        self._unsettle(saved)
        current, just_done = self.stage, self.just_done
        for stage in touched or [current]:
            self.go_to(stage)
            if len(touched) > 1 and stage.optional and self.result.stages[0].is_untouched:
                continue  # many files changed at once, as in an update
            if stage.id not in self._settled:
                return
            is_news = stage.id not in was_settled and self.result.stages[0].passed
            just_done = stage if is_news and stage.number >= current.number else just_done
        if self.stage != current and just_done != self.stage:  # a visit to a finished stage
            self.go_to(current)
        if self.stage.id in self._settled:
            if just_done == self.stage:
                self.just_done = just_done
                announce()
            self._move_on()
        self.just_done = just_done if just_done and just_done.id in self._settled else None

    def trace(self) -> dict[str, Any]:
        self.refine()
        return trace_of(self._grader, self._code, self.result)

    def grade_everything(self) -> Result:
        return self._grader.grade(self._code, label=as_seen_from_here(self._code))

    def _unsettle(self, saved: set[str]) -> None:
        owners = {f"{s.id}/{name}": s for s in self._course.stages for name in s.files}
        if not saved <= owners.keys():  # any stage might import a helper
            self._settled.clear()
            return
        changed = {owners[path] for path in saved}
        for stage in self._course.stages:
            if changed & {stage, *self._course.foundations(stage)}:
                self._settled.discard(stage.id)

    def _move_on(self) -> None:
        """Onwards first: a stage that the student skipped or borrowed can wait until the end."""
        finished, result = self.stage, self.result
        for stage in sorted(self._course.stages, key=lambda s: s.number <= finished.number):
            if stage.id not in self._settled:
                self.go_to(stage)
                if stage.id not in self._settled and not self._is_left_out():
                    return
        self.stage, self.result, self.is_course_done = finished, result, True

    def _is_left_out(self) -> bool:
        is_unbegun = self.stage.optional and self.result.stages[0].is_untouched
        return self._course.is_warm_up(self.stage) or is_unbegun

    def _grade(self, stage: Stage, quick: bool = True) -> Result:
        result = self._grader.grade(self._code, [stage], as_seen_from_here(self._code), quick)
        if result.passed:
            self._settled.add(stage.id)
        else:
            self._settled.discard(stage.id)
        return result
