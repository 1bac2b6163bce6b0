"""Who gets a row: whoever handed in, their partners, and anyone whose grade is set by hand."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from ..reports.class_rows import Student
from .decisions.grade import Decision
from .decisions.late import LatePolicy
from .intake.hand_in import HandIn
from .intake.lms_names import Lms
from .name_matching import is_anonymous, may_be, words
from .roster import Roster
from .roster.layout import Person

NOBODY = "The late policy was applied to nobody"


@dataclass(eq=False)
class Seat:
    student: Student
    lms: Lms | None  # whose id the student's is
    own: HandIn | None = None  # what came under their name, or their group's
    places: list[int] = field(default_factory=list)  # everybody on the roster that they may be
    person: Person | None = None  # if that is one
    real_name: str = ""
    group: str = ""
    partner: "Seat | None" = None  # whose work and grade they share
    decision: Decision = Decision()
    doubts: list[str] = field(default_factory=list)
    is_superseded: bool = False  # the instructor chose another submission of this student's

    @property
    def name(self) -> str:
        return self.real_name or self.student.name

    @property
    def author(self) -> "Seat":
        """Whose hand-in counts for them."""
        return self.partner.author if self.partner else self

    @property
    def full_decision(self) -> Decision:
        return (
            self.decision.on_top_of(self.partner.full_decision) if self.partner else self.decision
        )

    @property
    def is_told_if_late(self) -> bool:
        return self.lms == "Canvas" or bool(self.person and self.person.is_late is not None)

    @property
    def timing(self) -> tuple[bool, datetime | None]:
        """Whether the LMS calls the work late, and when it came."""
        hand_in, person = self.author.own, self.author.person
        if not hand_in:
            return False, None
        if person and hand_in.lms == "Moodle":
            return bool(person.is_late), person.when
        return hand_in.student.late, hand_in.when


def seat_everybody(hand_ins: Sequence[HandIn], roster: Roster | None) -> list[Seat]:
    """A seat for each hand-in, or each member of its group; then for the rest of the roster."""
    seats = []
    for hand_in in hand_ins:
        student, lms = hand_in.student, hand_in.lms
        if roster and (members := roster.members(student, lms)):
            seats += [_from_roster(roster, place, hand_in) for place in members]
            continue
        seats.append(seat := Seat(student, lms, hand_in))
        seat.places = roster.match(student, lms) if roster else []
        if roster and len(seat.places) == 1:
            seat.person = roster.people[seat.places[0]]
            seat.real_name = _real_name(student, seat.person, roster)
    if not roster:
        return seats
    taken = {seat.places[0] for seat in seats if seat.person}
    absent = (place for place in range(len(roster.people)) if place not in taken)
    return seats + [_from_roster(roster, place) for place in absent]


def _from_roster(roster: Roster, place: int, hand_in: HandIn | None = None) -> Seat:
    person = roster.people[place]
    name = person.name or f"{roster.layout.anonymous} {person.id}".strip()
    student = Student(name, person.id or next(iter(person.aliases), name))
    lms = roster.layout.lms if person.id else None
    return Seat(student, lms, hand_in, [place], person, group=person.group if hand_in else "")


def _real_name(student: Student, person: Person, roster: Roster) -> str:
    """A group keeps its own name, although its work came under one member's id."""
    is_blind = is_anonymous(student.name) or words(student.name) == words(roster.layout.anonymous)
    is_theirs = is_blind or student.name == student.id or may_be(student.name, person.name)
    return person.name if is_theirs else ""


def check_times(seats: Sequence[Seat], policy: LatePolicy) -> list[str]:
    """Flag whoever the late policy cannot judge. If that is everybody, return a remark instead."""
    handed_in = [seat for seat in seats if seat.author.own and policy.percent]
    if policy.due and any(seat.timing[1] for seat in handed_in):
        return _check_against_due(handed_in, policy)
    if not handed_in or any(seat.is_told_if_late for seat in handed_in):
        return []
    if any(seat.timing[1] for seat in handed_in):
        return [f"{NOBODY}: it needs `due`, to compare the times with."]
    lacks_worksheet = any(seat.lms == "Moodle" and not seat.person for seat in handed_in)
    advice = " Moodle's are in its worksheet: give --roster." * lacks_worksheet
    return [f"{NOBODY}: the download has no times that can be read.{advice}"]


def _check_against_due(handed_in: Sequence[Seat], policy: LatePolicy) -> list[str]:
    """A due date that was moved in Moodle for one student shows only as work that is not late."""
    has_own_due = any(seat.timing[0] for seat in handed_in)
    on_time_there = []
    for seat in (seat for seat in handed_in if seat.full_decision.extension is None):
        person = seat.author.person
        if seat.timing == (False, None):
            seat.doubts.append("Nothing says when it came, so no late penalty is taken.")
        elif person and policy.judge(*seat.timing, None).percent:
            if person.has_extension:
                seat.doubts.append("Moodle shows an extension, which the adjustments do not.")
            elif person.is_late is False and has_own_due:
                seat.doubts.append("Moodle does not call it late: has it another due date there?")
            elif person.is_late is False:
                on_time_there.append(seat.name)
    names = "; ".join(on_time_there)
    return [f"Moodle calls nobody late, but `due` costs these points: {names}."] * bool(names)


def settle_rivals(seats: Sequence[Seat]) -> None:
    """Of several submissions by one person on the roster, the instructor releases one."""
    rivals: dict[int, list[Seat]] = defaultdict(list)
    for seat in seats:
        if seat.person:
            rivals[seat.places[0]].append(seat)
    for same in (same for same in rivals.values() if len(same) > 1):
        chosen = [seat for seat in same if seat.decision.releases]
        for seat in same:
            if len(chosen) != 1:
                seat.doubts.append("Another submission is this student's too: accept only one.")
            elif seat not in chosen:
                seat.doubts.append("Another submission of this student's was accepted instead.")
                seat.places, seat.is_superseded = [], True
