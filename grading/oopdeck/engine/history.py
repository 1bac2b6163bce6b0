"""What one stage of a submission has done so far, so that no accident is waited for twice."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from .. import limits
from ..checks.failure import Frame

Reason = Literal["loop", "memory", "file", "waiting", "debugger", "crash"]
COPY = " (copy) "  # in the filename of a file with stand-ins, between the original's and a number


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
    has_frozen: bool = False
    doubted: str = ""  # the line at which the wall clock has run out, so far only once
    has_died: bool = False  # so each pass is reported at once, to show which check is running

    @classmethod
    def after(cls, earlier: Iterable["History"], is_unhurried: bool) -> "History":
        """A whole new allowance of time, for code that calls what has run away before."""
        history = cls(is_unhurried=is_unhurried)
        for each in earlier:
            history.runaways |= each.runaways
            history.hung |= each.hung
            history.hung_at_import |= each.hung_at_import
        return history

    def restore_limits(self) -> None:
        """Have the next run wait in full, as if nothing had run away."""
        self.runaways, self.hung, self.waits, self.has_frozen = {}, {}, 0, False

    def is_shortened(self, stall: Stall) -> bool:
        """Whether what is known so far would have had this code stopped early."""
        is_known = stall.culprit and self.runaway(stall.culprit.filename, stall.culprit.function)
        is_again = stall.reason in ("memory", "waiting") and stall.reason in self.runaways.values()
        return bool(is_known or is_again)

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
            self.runaways[_key(filename, function)] = stall.reason
        if not was_counted:
            self.hung[f"{filename}:{line}"] = stall.reason
        for frame in reversed(stall.stack):
            if frame.function == "<module>":
                place = f"{frame.filename}:{frame.line}"
                is_new = place not in self.hung_at_import
                self.hung_at_import[place] = stall.reason
                return is_new
        return False

    def confirms_timeout(self, stall: Stall) -> bool:
        """Wall time also runs out while the machine stands still, but hardly twice on one line."""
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

    def lose_a_process(self) -> None:
        self.spent += limits.LOST_PROCESS_SECONDS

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
        return self.spent > limits.STAGE_SECONDS and self.has_failed and not self.is_unhurried

    def runaway(self, filename: str, function: str) -> Reason | None:
        return self.runaways.get(_key(filename, function))

    def share(self, filename: str, function: str) -> float:
        """How much of a check's time one call of this function, or one loop in it, may take."""
        return limits.REPEAT_SHARE if self.runaway(filename, function) else 1

    def barred(self, filename: str) -> tuple[tuple[int, Reason, bool], ...]:
        """The lines of a file that are not to be run, why, and whether each hung an import."""
        places = [(place, reason, True) for place, reason in self.hung_at_import.items()]
        if self.waits >= limits.MANY_RUNAWAYS:
            places += [(place, reason, False) for place, reason in self.hung.items()]
        return tuple(
            (int(place.rpartition(":")[2]), reason, is_at_import)
            for place, reason, is_at_import in places
            if place.rpartition(":")[0] == filename
        )


def _key(filename: str, function: str) -> str:
    """A copy of a file has the same functions, though not the same lines."""
    return f"{filename.partition(COPY)[0]}:{function}"
