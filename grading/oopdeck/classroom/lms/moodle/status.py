"""Reads the worksheet's Status column, such as "Submitted for grading - 5 mins late".

A part of a status that is not understood, and that most others lack, holds the student.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta

from ....reports.class_rows import folded
from ...times import read_time
from ..export import Status

# Without accents. A word that is missing here holds a student, and never changes a grade.
DRAFT = re.compile(
    r"\b(draft|not submitted|no submission|reopened|entwurf|borrador|brouillon|rascunho|bozza"
    r"|concept)\b"
)
EXTENSION = re.compile(r"\b(extensi[oa]|verlanger|prorrog|ampliaci|prolongation|prorog|uitstel)")
LATE = re.compile(r"\b(late|zu spat|verspatet|retraso|tarde|retard|atras[oa]\w*|ritardo|te laat)\b")
EARLY = re.compile(r"\b(early|vor dem|zu fruh|antes|en avance|adiantad\w|anticipo|te vroeg)\b")
HARMLESS = re.compile(
    r"submitted( for grading)?|(not )?(graded|marked)|follow.up submission received|resubmitted"
    r"|submission changes not allowed|in (marking|review)|marking completed|ready for release"
    r"|released|zur bewertung abgegeben|bewertet|enviado para (calificar|avaliacao)|calificado"
    r"|remis pour evaluation|note|avaliado|consegnato per la valutazione|valutat[ao]"
    r"|ingestuurd om te beoordelen|beoordeeld"
)
SECONDS = {"year": 365 * 86400, "day": 86400, "hour": 3600, "min": 60, "sec": 1}
AMOUNT = re.compile(rf"(\d{{1,4}}) ({'|'.join(SECONDS)})s?\b")


def read_statuses(rows: Sequence[Mapping[str, str]], has_status: bool) -> list[Status]:
    """Each row has its cells by their role: status, due, submitted and grade."""
    handed_in = [row for row in rows if row["submitted"] not in ("", "-")] or rows
    counts = Counter(part for row in handed_in for part in set(_parts(row)))
    usual = {part for part, count in counts.items() if 2 * count > len(handed_in)}
    # What follows the first part only on rows that have a grade is the word for "Graded".
    later = {part for row in rows if row["grade"] for part in _parts(row)[1:]}
    usual |= later - {part for row in rows if not row["grade"] for part in _parts(row)}
    return [_read(row, usual, has_status) for row in rows]


def _parts(row: Mapping[str, str]) -> list[str]:
    return [part.strip() for part in re.split(r"\s[-–]\s", row["status"]) if part.strip("- ")]


def _read(row: Mapping[str, str], usual: set[str], has_status: bool) -> Status:
    due = read_time(row["due"])
    status = Status(
        when=read_time(row["submitted"]),
        is_late=False if has_status else None,
        due=due,
        has_unknown_due=due is None and row["due"] not in ("", "-"),
    )
    for part in _parts(row):
        text = folded(part)
        is_about_time = bool(re.search(r"\d", text))
        unknown = f'Moodle\'s status says "{part}", which oopdeck does not understand.'
        if EXTENSION.search(text):
            until = read_time(part)
            status = replace(status, due=until, has_unknown_due=until is None)
        elif DRAFT.search(text):
            doubt = f'Moodle\'s status is "{part}", so this may not be their finished work.'
            status = replace(status, doubt=doubt)
        elif is_about_time and LATE.search(text):
            status = replace(status, is_late=True, late_by=_amount(text))
        elif is_about_time and not EARLY.search(text):
            status = replace(status, time_doubt=unknown)
        elif not (is_about_time or part in usual or HARMLESS.fullmatch(text)):
            status = replace(status, doubt=unknown)
    return status


def _amount(text: str) -> timedelta | None:
    """Only in English."""
    if not text.endswith(" late") or not (amounts := AMOUNT.findall(text)):
        return None
    return timedelta(seconds=sum(int(number) * SECONDS[unit] for number, unit in amounts))
