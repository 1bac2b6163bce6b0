"""Applies the late policy to what the LMS says. Where that leaves a doubt, the student is held."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from ..candidates import Candidate
from ..flags import LateFlag
from .late import Lateness, LatePolicy

NOBODY = "The late policy was applied to nobody"
SETTLE = "Give `days_late`, or `late` for an extension."
PRECISION = timedelta(hours=1)  # of a status such as "2 days 3 hours late"


def lateness_of(candidate: Candidate, policy: LatePolicy) -> Lateness:
    status, decision = candidate.status, candidate.full_decision
    if decision.days_late is not None and candidate.author.own:
        return policy.for_days(decision.days_late, decision.extension)
    is_late = bool(status.is_late)
    if not status.due:
        return policy.judge(is_late, status.when, decision.extension)
    own = replace(policy, due=status.due)
    if not (policy.due and decision.extension):
        return own.judge(is_late, status.when, decision.extension)
    # An extension that is both in the LMS and in the adjustments is one extension.
    both = (
        own.judge(is_late, status.when, None),
        policy.judge(is_late, status.when, decision.extension),
    )
    return min(both, key=lambda lateness: lateness.percent)


def check_times(candidates: Sequence[Candidate], policy: LatePolicy) -> list[str]:
    """Flag whoever the policy cannot judge. If that is everybody, return a remark instead."""
    handed_in = [candidate for candidate in candidates if candidate.author.own]
    for candidate in handed_in:
        if candidate.status.doubt:
            candidate.doubts.append(candidate.status.doubt)
    if not policy.percent:
        names = [c.name for c in handed_in if c.full_decision.days_late]
        return _naming("No late policy is set, so `days_late` costs these nothing", names)
    statuses = [candidate.status for candidate in handed_in]
    undecided = [
        candidate
        for candidate in handed_in
        if candidate.full_decision.extension is None and candidate.full_decision.days_late is None
    ]
    for candidate in undecided:
        if candidate.status.time_doubt:
            candidate.doubts.append(LateFlag(f"{candidate.status.time_doubt} {SETTLE}"))
    if any(status.when and (status.due or policy.due) for status in statuses):
        return _check_against_due(handed_in, undecided, policy)
    if not undecided or any(status.is_late is not None for status in statuses):
        return _extensions_taken_on_trust(handed_in, policy)
    nobody = NOBODY if len(undecided) == len(handed_in) else f"{NOBODY} else"
    if any(status.when for status in statuses):
        return [f"{nobody}: it needs `due`, to compare the times with."]
    advice = "For late work, give `days_late`."
    for lms in {c.lms for c in handed_in if c.lms.times_are_in and not c.person}:
        advice = f"{lms.name}'s are in its {lms.times_are_in}: give --roster."
    return [f"{nobody}: the download has no times that can be read. {advice}"]


def _extensions_taken_on_trust(handed_in: Sequence[Candidate], policy: LatePolicy) -> list[str]:
    names = [c.name for c in handed_in if lateness_of(c, policy).is_assumed]
    return _naming(
        "`late` is an extension, so these lose nothing. If it is how late they were, move it to "
        "`days_late`",
        names,
    )


def _check_against_due(
    handed_in: Sequence[Candidate], undecided: Sequence[Candidate], policy: LatePolicy
) -> list[str]:
    """A due date that was moved for one student may show only as work that is not called late."""
    has_due_date = any(c.status.is_late for c in handed_in)
    shares_due_date = any(c.status.due == policy.due for c in handed_in)
    on_time_there = []
    for candidate in undecided:
        status, lms = candidate.status, candidate.author.lms.name
        penalty = lateness_of(candidate, policy).percent
        if not (status.when or status.is_late):
            doubt = "Nothing says when it came, so it may be late."
        elif penalty and status.has_unknown_due:
            doubt = f"{lms} shows an extension or a due date, and its time cannot be read."
        elif penalty and status.is_late is False and has_due_date:
            doubt = f"{lms} does not call it late: has it another due date there?"
        elif _counts_from_another_date(candidate, policy, shares_due_date):
            doubt = f"{lms} counts from another date than `due`, and the penalties differ."
        else:
            if penalty and status.is_late is False:
                on_time_there.append(candidate.name)
            continue
        candidate.doubts.append(LateFlag(f"{doubt} {SETTLE}"))
    return _naming("The LMS calls nobody late, but `due` costs these points", on_time_there)


def _counts_from_another_date(candidate: Candidate, policy: LatePolicy, is_shared: bool) -> bool:
    """`is_shared`: the LMS has `due` for somebody, so any other date there was moved on purpose."""
    status = candidate.status
    if not (policy.due and status.when):
        return False
    if status.due:
        theirs = status.due
        differs = theirs < policy.due and not is_shared  # `due` may be meant to add some grace
    elif status.late_by:
        theirs = status.when - status.late_by
        differs = theirs - policy.due > PRECISION
    else:
        return False
    policies = policy, replace(policy, due=theirs)
    return differs and len({each.judge(True, status.when, None).percent for each in policies}) > 1


def _naming(remark: str, names: Sequence[str]) -> list[str]:
    return [f"{remark}: {'; '.join(names)}."] if names else []
