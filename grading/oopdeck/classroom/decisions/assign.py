"""Turns the rows of the adjustments into a decision for each student."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...reports.class_rows import LineComment
from ..flags import PartnerHold, StaleHold
from .adjustments import Adjustment, Adjustments, refuse
from .directory import Directory, RowFault
from .grade import Decision
from .outdated import WorkTracker, work_of


def apply_adjustments(
    adjustments: Adjustments, directory: Directory, tracker: WorkTracker
) -> list[str]:
    """With no roster, a partner who handed nothing in is added to the class. Returns remarks."""
    faults = []
    # Partners first, since other rows may be about them; and those who handed in before the rest.
    links = sorted((row for row in adjustments.rows if row.same_as), key=directory.strangers_in)
    for act, rows in ((_link, links), (_attach, adjustments.rows)):
        for row in rows:
            try:
                act(row, directory, tracker)
            except RowFault as fault:
                faults.append(f"{row.where}: {fault}")
    for candidate in directory.candidates:
        rows = [row.in_force for row in candidate.adjustments]
        faults += _conflicts(candidate.name, rows)
        candidate.decision = _decision(rows)
    refuse(list(dict.fromkeys(faults)))
    for candidate in directory.candidates:
        if hand_in := candidate.author.own:
            hand_in.chosen = tuple(dict.fromkeys((*hand_in.chosen, *candidate.decision.use)))
    return [
        f"{name} is not in the download, and gets a row as a partner. --roster checks names."
        for name in directory.added
    ]


def _link(row: Adjustment, directory: Directory, tracker: WorkTracker) -> None:
    """The row's student takes the other's work; or gives theirs, if the other has none."""
    takers, givers = directory.find(row.student), directory.find(row.same_as)
    names = [row.student, row.same_as]
    if takers and takers[0].author.own and not (givers and givers[0].author.own):
        takers, givers, names = givers, takers, names[::-1]
    if not givers:
        raise directory.nobody(names[1])
    if not takers and (directory.has_roster or not names[0]):
        raise directory.nobody(names[0])
    giver = givers[0]
    if not giver.author.own and not giver.partner:
        raise RowFault(f"neither {names[0]} nor {names[1]} has handed anything in.")
    for taker in takers or [directory.add_partner(names[0])]:
        if taker is giver:
            raise RowFault(f'"{row.student}" and "{row.same_as}" are the same student.')
        if taker.partner is giver or (taker.partner and taker.author is giver.author):
            continue
        if giver.author is taker and not giver.own:  # the same pair, the other way round
            continue
        if giver.author is taker:
            raise RowFault(
                f"{taker.name} and {giver.name} each handed in, and each is to take the other's "
                "grade. Keep only the row of the one whose own work is not to count."
            )
        if taker.partner:
            raise RowFault(
                f"{taker.name} is to take the grade of both {taker.partner.name} and this."
            )
        taker.partner = giver
        if tracker.displaces_new_work(row, taker):
            hold = PartnerHold(
                f"Their own work is newer than {row.where}, which sets it aside for a partner's. "
                "Delete that row, or keep it by changing its `accept`."
            )
            taker.holds.append(hold)


def _attach(row: Adjustment, directory: Directory, tracker: WorkTracker) -> None:
    if row.is_empty:  # only a note, in a column that is not read
        return
    candidates = directory.find(row.student)
    if not candidates:
        raise directory.nobody(row.student)
    for candidate in candidates:
        if not row.is_about_the_work:
            candidate.adjustments.append(row)
            continue
        made_on = tracker.made_on(row, candidate)
        is_outdated = made_on != work_of(candidate.author)
        candidate.adjustments.append(replace(row, work=made_on, is_outdated=is_outdated))
        if is_outdated:
            hold = StaleHold(
                f"The work has changed since {row.where} was decided, so that row is not applied. "
                f"{'Delete it' if row.work else 'Change or delete it'}, or keep it by writing "
                f"{work_of(candidate.author)} in its `work` column."
            )
            candidate.holds.append(hold)


def _conflicts(name: str, rows: Sequence[Adjustment]) -> Iterator[str]:
    first: dict[str, tuple[object, Adjustment]] = {}
    for row in rows:
        values = {"total": row.total, "late": row.late, "days_late": row.days_late}
        values |= {"accept": row.accept, **dict(row.marks)}
        for column, value in values.items():
            if value is not None:
                earlier_value, earlier = first.setdefault(column, (value, row))
                if value != earlier_value:
                    yield _conflict(name, column, earlier, row)
    adds = _adds_by_file(rows)
    for other in adds[1:]:
        if Counter(row.add for row in other) - Counter(row.add for row in adds[0]):
            yield _conflict(name, "add", adds[0][-1], other[-1])


def _conflict(name: str, column: str, earlier: Adjustment, later: Adjustment) -> str:
    return (
        f'{later.where}: {name} has `{column}` "{later.cells[column]}" here, and another '
        f'`{column}`, "{earlier.cells[column]}", at {earlier.where}. Keep one.'
    )


def _adds_by_file(rows: Sequence[Adjustment]) -> list[list[Adjustment]]:
    """The longest first. Markers may have begun from one file, so it must hold all the others."""
    by_file = defaultdict(list)
    for row in rows:
        if row.add:
            by_file[row.file].append(row)
    return sorted(by_file.values(), key=len, reverse=True)


def _decision(rows: Sequence[Adjustment]) -> Decision:
    adds = next(iter(_adds_by_file(rows)), [])
    on_lines = [LineComment(*row.line, row.comment) for row in rows if row.line and row.comment]
    return Decision(
        total=next((row.total for row in rows if row.total is not None), None),
        adds=tuple(row.add for row in adds if row.add),
        extension=next((row.late for row in rows if row.late is not None), None),
        accept=any(row.accept for row in rows),
        comments=_distinct([row.comment for row in rows if not row.line]),
        days_late=next((row.days_late for row in rows if row.days_late is not None), None),
        use=_distinct([row.use for row in rows]),
        marks=tuple(dict(mark for row in rows for mark in row.marks).items()),
        line_comments=tuple(dict.fromkeys(on_lines)),
        staff_notes=_distinct([row.staff_note for row in rows]),
    )


def _distinct(texts: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, texts)))
