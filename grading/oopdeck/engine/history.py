"""What one submission has done so far, so that no accident is waited for twice."""

from dataclasses import dataclass, field
from typing import Literal

from .. import limits
from ..checks.failure import Frame

Reason = Literal["loop", "memory", "file", "waiting", "debugger", "crash"]


@dataclass(frozen=True)
class Stall:
    """Why code had to be stopped, and where it was."""

    reason: Reason
    stack: list[Frame]  # outermost first
    culprit: Frame | None  # the innermost of the student's calls that would never return


@dataclass
class History:
    """Plain data. A place is `filename:function` or `filename:line`."""

    runaways: dict[str, Reason] = field(default_factory=dict)  # by function
    hung: dict[str, Reason] = field(default_factory=dict)  # by line, beyond the counter's reach
    hung_at_import: dict[str, Reason] = field(default_factory=dict)  # by line
    waits: int = 0
    tries: int = 0
    lost: int = 0  # milliseconds, to experiments that ran away
    spent: float = 0  # seconds of processor time, in checks and experiments
    has_failed: bool = False  # a check, in code that has been written
    is_unhurried: bool = False
    given_up: str = ""  # the stage that has cost a process since the time ran out
    has_frozen: bool = False
    doubted: str = ""  # the line at which the wall clock has run out, so far only once
    has_died: bool = False  # so each pass is reported at once, to show which check is running

    def learn(self, stall: Stall, was_counted: bool) -> bool:
        """Return whether it came while a file was imported, at a line that will now be spared."""
        if stall.culprit is None:
            self.waits += 1
            return False
        filename, line, function = stall.culprit
        if not was_counted:
            self.waits += 2 if stall.reason == "memory" else 1  # which is slow to give back too
        elif self.runaway(filename, function) is None:
            self.waits += 1
        if stall.reason != "crash":
            self.runaways[f"{filename}:{function}"] = stall.reason
        if not was_counted:
            self.hung[f"{filename}:{line}"] = stall.reason
        for frame in reversed(stall.stack):
            if frame.function == "<module>":
                place = f"{frame.filename}:{frame.line}"
                is_new = place not in self.hung_at_import
                self.hung_at_import[place] = stall.reason
                return is_new
        return False

    def believes_the_clock(self, stall: Stall) -> bool:
        """It also runs out while the machine stands still, but hardly twice on the same line."""
        places = [f"{frame.filename}:{frame.line}" for frame in stall.stack] or ["?"]
        if places[-1] == self.doubted or any(place in self.hung for place in places):
            self.doubted = ""
            return True
        self.drop_doubt()
        self.doubted, self.has_died = places[-1], True
        return False

    def drop_doubt(self) -> None:
        """The machine was to blame, so it is given the long wait again."""
        if self.doubted:
            self.doubted, self.has_frozen = "", False

    def lose_a_process(self, stage: str) -> None:
        self.spent += limits.LOST_PROCESS_SECONDS
        if self.is_out_of_time:
            self.given_up = stage

    @property
    def may_search(self) -> bool:
        has_tries = self.tries <= limits.TRIES and self.lost <= limits.LOST_IN_SEARCHING
        return has_tries and not self.is_short_of_time

    @property
    def may_experiment(self) -> bool:
        return self.lost <= limits.LOST_IN_ALL and not self.is_out_of_time

    @property
    def is_short_of_time(self) -> bool:
        return self.spent > limits.SEARCHING_SECONDS and not self.is_unhurried

    @property
    def is_out_of_time(self) -> bool:
        """Never for work that may yet get full marks, however slow it is."""
        return self.spent > limits.SUBMISSION_SECONDS and self.has_failed and not self.is_unhurried

    def runaway(self, filename: str, function: str) -> Reason | None:
        return self.runaways.get(f"{filename}:{function}")

    def share(self, filename: str, function: str) -> float:
        """How much of a check's time one call of this function, or one loop in it, may take."""
        if self.runaway(filename, function):
            return limits.REPEAT_SHARE
        return limits.SHARES_AFTER_RUNAWAYS[: self.waits][-1] if self.waits else 1

    def barred(self, filename: str) -> tuple[tuple[int, Reason, bool], ...]:
        """The lines of a file that are not to be run, why, and whether each hung an import."""
        groups = (self.hung_at_import, self.hung if self.waits >= limits.MANY_RUNAWAYS else {})
        return tuple(
            (int(place.rpartition(":")[2]), reason, places is self.hung_at_import)
            for places in groups
            for place, reason in places.items()
            if place.rpartition(":")[0] == filename
        )
