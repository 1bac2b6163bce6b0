"""Finds whom each row of the adjustments file means, and records the decision on their seat."""

import re
from collections import defaultdict
from dataclasses import replace
from difflib import get_close_matches

from ...reports.class_rows import Student
from ..name_matching import ANONYMOUS, name_key, run_together, words
from ..students import Seat
from .adjustments import Adjustment, Adjustments, refuse


class _Fault(Exception):
    pass


def apply_adjustments(adjustments: Adjustments, seats: list[Seat], has_roster: bool) -> list[str]:
    """With no roster, a partner who handed nothing in is added to `seats`. Returns remarks."""
    directory, faults = _Directory(seats, has_roster), []
    # Partners first, since other rows may be about them; and those who handed in before the rest.
    links = sorted((row for row in adjustments.rows if row.same_as), key=directory.strangers_in)
    for act, rows in ((_link, links), (_decide, adjustments.rows)):
        for row in rows:
            try:
                act(row, directory)
            except _Fault as fault:
                faults.append(f"{row.where}: {fault}")
    refuse(list(dict.fromkeys(faults)))
    return [
        f"{name} is not in the download, and gets a row as a partner. --roster checks names."
        for name in directory.added
    ]


class _Directory:
    def __init__(self, seats: list[Seat], has_roster: bool) -> None:
        self.has_roster = has_roster
        self.added: list[str] = []
        self._seats = seats
        self._index: dict[tuple[str, str], list[Seat]] = defaultdict(list)
        for seat in seats:
            self._enter(seat)

    def _enter(self, seat: Seat) -> None:
        student, person = seat.student, seat.person
        ids = [student.id, *((person.id, *person.aliases) if person else ())]
        names = [student.name, person.name if person else ""]
        keys = {("id", _id_key(each)) for each in ids if each}
        keys |= {("name", name_key(name)) for name in names if words(name)}
        keys |= {("run together", key) for name in names for key in run_together(name)}
        if group := _group_of(seat):
            keys |= {("group", name_key(name)) for name in (group, _as_written(group))}
        if seat.group and seat.own and seat.own.student.id:
            keys.add(("group number", _id_key(seat.own.student.id)))
        for key in keys:
            self._index[key].append(seat)

    def add_partner(self, text: str) -> Seat:
        """Unless it is a slip for somebody who handed in, who would keep their own grade."""
        spellings = run_together(text) if not re.search(r"\d", text) else set()
        for seat in (seat for seat in self._seats if seat.own):
            if any(get_close_matches(key, spellings, 1, 0.9) for key in run_together(seat.name)):
                raise _Fault(
                    f'"{text}" matches nobody in the download. Did you mean {seat.name} '
                    f"({seat.student.id})? If it is somebody else, give --roster."
                )
        self.added.append(text)
        self._seats.append(seat := Seat(Student(text, text), None))
        self._enter(seat)
        return seat

    def strangers_in(self, row: Adjustment) -> int:
        found = (self._candidates(text) for text in (row.student, row.same_as))
        return sum(not any(seat.own for seat in seats) for seats in found)

    def _candidates(self, text: str) -> list[Seat]:
        found = self._index["id", _id_key(text)] + self._index["name", name_key(text)]
        found = found or self._index["run together", "".join(words(text))]
        # Canvas gives "okaforada", whichever way round the instructor writes it.
        spellings = [] if found else sorted(run_together(text))
        found += [seat for key in spellings for seat in self._index["name", key]]
        return list(dict.fromkeys(found))

    def find(self, text: str) -> list[Seat]:
        """One seat, or all of a group's. None if it means nobody."""
        found = self._candidates(text)
        group = self._index["group", name_key(text)]
        if text.isdecimal():  # Moodle numbers its groups and its participants separately
            group = list(dict.fromkeys(group + self._index["group number", _id_key(text)]))
            if group and found and set(group) != set(found):
                raise _either(text, found, group)
        elif re.fullmatch(rf"{ANONYMOUS}[ _]+\d+", text):
            found = [seat for seat in found if seat.person] or found
        if not found and len({_group_of(seat) for seat in group}) > 1:
            raise _either(text, found, group)
        if len(found) < 2:
            return found or group
        if found[0].person and all(seat.person is found[0].person for seat in found):
            named = [s for s in found if text.casefold() == s.student.id.casefold()]
            if len(named) == 1:  # one of two submissions by the same person
                return named
        # With no groups in the worksheet, a group's work is under its number, and nobody's.
        unlisted = [seat for seat in found if seat.lms == "Moodle" and not seat.person]
        if text.isdecimal() and len(unlisted) == 1:
            raise _either(text, [seat for seat in found if seat not in unlisted], unlisted)
        listing = ", ".join(f"{seat.name} ({seat.student.id})" for seat in found[:5])
        raise _Fault(f'"{text}" matches {len(found)}: {listing}. Use an id that only one has.')

    def nobody(self, text: str) -> _Fault:
        if not text:
            return _Fault("this row has no student.")
        names = {name_key(seat.name): seat for seat in self._seats}
        close = [names[key] for key in get_close_matches(name_key(text), names, 1, 0.75)]
        guess = "".join(f" Did you mean {seat.name} ({seat.student.id})?" for seat in close)
        if self.has_roster:
            return _Fault(f'"{text}" matches nobody in the download or on the roster.{guess}')
        advice = " To use logins, or name somebody who handed nothing in, give --roster."
        return _Fault(f'"{text}" matches nobody in the download.{guess or advice}')


def _group_of(seat: Seat) -> str:
    """Also of somebody whose group handed nothing in."""
    return seat.person.group if seat.person and not seat.own else seat.group


def _as_written(group: str) -> str:
    return f"group {group}" if group.isdecimal() else group


def _either(text: str, people: list[Seat], members: list[Seat]) -> _Fault:
    choices = [f'"Participant {seat.student.id}" for {seat.name}' for seat in people[:5]]
    groups = dict.fromkeys(_group_of(seat) or seat.name for seat in members)
    choices += [f'"{_as_written(group)}" for that group' for group in groups]
    if not people and not text.isdecimal():
        return _Fault(f'"{text}" could be more than one group. Give each member a row.')
    what = "a participant's number or a group's" if people else "more than one group"
    return _Fault(f'"{text}" could be {what}. Write {", or ".join(choices)}.')


def _id_key(text: str) -> str:
    """Moodle writes 11 as "Participant 11", and a spreadsheet writes 011 as 11."""
    text = re.sub(rf"^{ANONYMOUS}[ _]+(?=\d+$)", "", text)
    return (text.lstrip("0") or text if text.isdecimal() else text).casefold()


def _link(row: Adjustment, directory: _Directory) -> None:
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
        raise _Fault(f"neither {names[0]} nor {names[1]} has handed anything in.")
    for taker in takers or [directory.add_partner(names[0])]:
        if taker is giver:
            raise _Fault(f'"{row.student}" and "{row.same_as}" are the same student.')
        if taker.partner is giver or (taker.partner and taker.author is giver.author):
            continue
        if giver.author is taker and not giver.own:  # the same pair, the other way round
            continue
        if giver.author is taker:
            raise _Fault(
                f"{taker.name} and {giver.name} each handed in, and each is to take the other's "
                "grade. Keep only the row of the one whose own work is not to count."
            )
        if taker.partner:
            raise _Fault(
                f"{taker.name} is to take the grade of both {taker.partner.name} and this."
            )
        taker.partner = giver


def _decide(row: Adjustment, directory: _Directory) -> None:
    if row == Adjustment(row.where, ""):  # only a note, in a column that is not read
        return
    seats = directory.find(row.student)
    if not seats:
        raise directory.nobody(row.student)
    for seat in seats:
        before = seat.decision
        for column, old, new in (
            ("total", before.total, row.total),
            ("late", before.extension, row.late),
        ):
            if old is not None and new is not None and old != new:
                raise _Fault(f"an earlier row gives {seat.name} another `{column}`.")
        seat.decision = replace(
            before,
            total=before.total if row.total is None else row.total,
            adds=(*before.adds, *filter(None, [row.add])),
            extension=before.extension if row.late is None else row.late,
            accept=before.accept or row.accept,
            comments=(*before.comments, *filter(None, [row.comment])),
        )
