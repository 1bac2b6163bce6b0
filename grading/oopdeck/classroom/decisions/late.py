"""The late policy of a marks file, and what it costs one student."""

import math
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from ...course.toml_file import Table
from ..flags import LateFlag

DAY = timedelta(days=1)
EXAMPLE = "2026-10-05 23:59:00"
DAYS_UNKNOWN = LateFlag(
    "It is late, but nothing says by how many days. No penalty is taken until you give the "
    "number in `days_late`."
)


@dataclass(frozen=True)
class Lateness:
    is_late: bool = False
    percent: float = 0  # of the score, to take off
    reason: str = ""  # for the student to read
    doubt: str = ""  # why the penalty cannot be worked out
    is_assumed: bool = False  # whether an extension is taken to be long enough


@dataclass(frozen=True)
class LatePolicy:
    percent: float = 0
    is_per_day: bool = False
    due: datetime | None = None  # on the clock that the download's times are on

    def judge(self, is_marked: bool, when: datetime | None, extension: float | None) -> Lateness:
        """`is_marked`: the LMS calls it late. `extension` is in days, and infinite if excused."""
        overdue = self._overdue(when)
        if not (is_marked if overdue is None else overdue > timedelta(0)):
            return Lateness()
        if extension == math.inf:
            return Lateness(True, reason="Late, but excused")
        granted = f"an extension of {_days(extension)}" if extension else ""
        if overdue is None:
            if granted:
                reason = f"Late, with {granted} that is taken to cover it"
                return Lateness(True, reason=reason, is_assumed=True)
            if self.is_per_day:
                return Lateness(True, doubt=DAYS_UNKNOWN)
            return Lateness(True, self.percent, "Late" if self.percent else "")
        times = f" (handed in {when:%Y-%m-%d %H:%M}, due {self.due:%Y-%m-%d %H:%M})"
        return self.for_days(overdue / DAY, extension, times)

    def for_days(self, overdue: float, extension: float | None, times: str = "") -> Lateness:
        """`overdue` is in days after the due date. Each day that is begun counts."""
        if not overdue:
            return Lateness()
        if extension == math.inf:
            return Lateness(True, reason="Late, but excused")
        granted = f"an extension of {_days(extension)}" if extension else ""
        days = math.ceil(overdue - (extension or 0))
        if days <= 0:
            return Lateness(True, reason=f"Within {granted}{times}")
        reason = f"{_days(days)} late{f' after {granted}' if granted else ''}{times}"
        if self.is_per_day:
            reason = f"{reason}, at {self.percent:g}% a day"
        return Lateness(True, min(100, self.percent * (days if self.is_per_day else 1)), reason)

    def _overdue(self, when: datetime | None) -> timedelta | None:
        if not (self.due and when):
            return None
        # Work that is due at 23:59 is on time until that minute ends.
        return (when if self.due.second else when.replace(second=0)) - self.due


def _days(count: float) -> str:
    return "1 day" if count == 1 else f"{count:g} days"


def read_late(table: Table, inherited: LatePolicy) -> LatePolicy:
    table.allow_only(["percent", "percent_per_day", "due"])
    keys = [key for key in ("percent", "percent_per_day") if key in table.values]
    if len(keys) == 2:
        raise table.error("percent", "give this or percent_per_day, not both")
    due = read_due(table) or inherited.due
    if not keys:
        return LatePolicy(inherited.percent, inherited.is_per_day, due)
    percent = table.values[keys[0]]
    if type(percent) not in (int, float) or not 0 <= percent <= 100:
        raise table.error(keys[0], f"must be a number from 0 to 100, not {percent!r}")
    return LatePolicy(percent, keys[0] == "percent_per_day", due)


def read_due(table: Table) -> datetime | None:
    """A date alone means the end of that day."""
    due = table.values.get("due")
    if isinstance(due, str):
        with suppress(ValueError):
            due = (date if len(due) == len("2026-10-05") else datetime).fromisoformat(due)
    if isinstance(due, datetime) and due.tzinfo:
        complaint = f"the download's times have no time zone, so give the local time: {EXAMPLE}"
        raise table.error("due", complaint)
    if due is None or isinstance(due, datetime):
        return due
    if isinstance(due, date):
        return datetime.combine(due, time(23, 59))
    raise table.error("due", f"must be a date and time such as {EXAMPLE}, not {due!r}")
