"""Joins the download, the roster and the adjustments, before anybody is graded."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..course import Course
from .candidates import Candidate, list_candidates, settle_rivals
from .decisions.adjustments import Adjustments
from .decisions.assign import apply_adjustments
from .decisions.directory import Directory
from .decisions.grade import Decision
from .decisions.outdated import WorkTracker
from .decisions.timing import check_times
from .download import Download
from .intake.hand_in import HandIn
from .intake.latest import take_in_latest
from .marks import Marks
from .output.folder import GRADES, STATE
from .output.history import RunHistory, read_history
from .roster import Roster
from .running.cache import was_graded


@dataclass(frozen=True)
class ClassList:
    present: list[Candidate]  # whoever gets a row, in order
    absent: list[Candidate]  # the rest of the roster
    remarks: list[str]
    history: RunHistory  # with the work that each of today's adjustments was made on


def make_class_list(
    course: Course,
    marks: Marks,
    download: Download,
    roster: Roster | None,
    adjustments: Adjustments | None,
    out: Path,
) -> ClassList:
    history = read_history(out)
    remarks = [f"Passed over, as nobody's work: {name}" for name in download.passed_over]
    remarks += download.remarks
    everybody = list_candidates(download, roster)
    directory = Directory(everybody, has_roster=bool(roster))
    if adjustments:
        predates_history = (out / GRADES).is_file() and not history.runs
        is_new = partial(_is_new, course, marks, out) if predates_history else None
        tracker = WorkTracker(history, is_new)
        remarks += apply_adjustments(adjustments, directory, tracker)
        remarks += adjustments.remarks
        history.decided_on = tracker.decided_on
    present = []
    for candidate in everybody:
        if candidate.author.own or candidate.decision.total is not None:
            present.append(candidate)
        elif candidate.holds:
            remarks += [f"{candidate.name} has no work here. {hold}" for hold in candidate.holds]
        elif candidate.decision.as_shown != Decision():
            remarks.append(
                f"{candidate.name} handed nothing in, so only a `total` can give them a grade."
            )
    settle_rivals(present)
    remarks += check_times(present, marks.late)
    claimed = {place for candidate in present for place in candidate.places}
    absent = [each for each in everybody if each.places and claimed.isdisjoint(each.places)]
    present.sort(key=lambda candidate: candidate.student.sort_key)
    return ClassList(present, absent, remarks, history)


def _is_new(course: Course, marks: Marks, out: Path, hand_in: HandIn) -> bool:
    """In the folder of an earlier release, only the cache shows which work was graded."""
    try:
        work = take_in_latest(course, marks.stages, hand_in)
    except Exception:  # it has no score now, and nothing to compare
        return False
    return not was_graded(out / STATE, marks, work)
