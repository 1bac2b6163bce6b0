"""Who may get a row: whoever handed in, their partners, and the rest of the roster."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..reports.class_rows import Student
from .decisions.adjustments import Adjustment
from .decisions.grade import Decision
from .download import TWINS, Download
from .intake.hand_in import HandIn
from .lms import FOLDERS, Lms
from .lms.export import Person, Status
from .name_matching import may_be, name_key
from .roster import Roster


@dataclass(eq=False)
class Candidate:
    student: Student
    lms: Lms  # whose id the student's is
    own: HandIn | None = None  # what came under their name, or their group's
    places: list[int] = field(default_factory=list)  # everybody on the roster that they may be
    person: Person | None = None  # if that is one
    real_name: str = ""
    group: str = ""
    key: str = ""  # in the adjustments file, this means them and nobody else
    partner: "Candidate | None" = None  # whose work and grade they share
    adjustments: list[Adjustment] = field(default_factory=list)  # the rows about them
    decision: Decision = Decision()
    doubts: list[str] = field(default_factory=list)
    holds: list[str] = field(default_factory=list)  # doubts that no `accept` or `total` settles
    is_superseded: bool = False  # the instructor chose another submission of this student's

    @property
    def name(self) -> str:
        return self.real_name or self.student.name

    @property
    def author(self) -> "Candidate":
        """Whose hand-in counts for them."""
        return self.partner.author if self.partner else self

    @property
    def full_decision(self) -> Decision:
        if self.partner:
            return self.decision.on_top_of(self.partner.full_decision)
        return self.decision

    @property
    def all_holds(self) -> list[str]:
        return self.holds + (self.partner.all_holds if self.partner else [])

    @property
    def status(self) -> Status:
        """What the LMS says of the work that counts for them."""
        author = self.author
        if not author.own:
            return Status()
        if author.person and author.lms.times_are_in:
            return author.person.status
        is_late = author.own.student.late if author.lms.marks_late_work else None
        return Status(author.own.when, is_late)


def list_candidates(download: Download, roster: Roster | None) -> list[Candidate]:
    """One for each hand-in, or each member of its group; then one for each other on the roster."""
    if not roster:
        candidates = [Candidate(h.student, download.lms_of(h), h) for h in download.hand_ins]
        _doubt_namesakes(download.others)
        return candidates
    candidates = []
    for hand_in in download.hand_ins:
        student, lms = hand_in.student, download.lms_of(hand_in)
        if members := lms.find_group(student, roster):
            candidates += [_from_roster(roster, place, hand_in) for place in sorted(members)]
            continue
        candidate = Candidate(student, lms, hand_in, sorted(lms.find(hand_in, roster)))
        if len(candidate.places) == 1:
            candidate.person = roster.people[candidate.places[0]]
            candidate.real_name = _real_name(candidate, candidate.person, roster)
            if hand_in.is_named_by_its_zip and not may_be(student.name, candidate.real_name):
                candidate.student = Student(student.id, student.id)
        candidates.append(candidate)
    taken = {candidate.places[0] for candidate in candidates if candidate.person}
    absent = (place for place in range(len(roster.people)) if place not in taken)
    return candidates + [_from_roster(roster, place) for place in absent]


def _doubt_namesakes(hand_ins: Sequence[HandIn]) -> None:
    """With no roster, only the addresses in their zips can tell two of one name apart."""
    by_name = defaultdict(list)
    for hand_in in hand_ins:
        by_name[name_key(hand_in.student.name)].append(hand_in)
    for same in by_name.values():
        addresses = {hand_in.author.email for hand_in in same} - {""}
        if len(same) > max(1, len(addresses)) and any(h.is_named_by_its_zip for h in same):
            for hand_in in same:
                hand_in.doubts.append(TWINS)


def _from_roster(roster: Roster, place: int, hand_in: HandIn | None = None) -> Candidate:
    person = roster.people[place]
    alias = next(iter(person.aliases), "")
    name = person.name or f"{roster.layout.anonymous} {person.id}".strip() or alias
    student = Student(name, person.id or alias or name)
    lms = roster.lms if person.id else FOLDERS
    return Candidate(student, lms, hand_in, [place], person, group=person.group if hand_in else "")


def _real_name(candidate: Candidate, person: Person, roster: Roster) -> str:
    """A group keeps its own name, although its work came under one member's id."""
    name = candidate.student.name
    is_theirs = name == candidate.student.id or candidate.lms is FOLDERS
    if is_theirs or roster.layout.is_blind(name) or may_be(name, person.name):
        return person.name
    return ""


def settle_rivals(candidates: Sequence[Candidate]) -> None:
    """Of several submissions by one person on the roster, the instructor releases one."""
    by_place: dict[int, list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        if candidate.person:
            by_place[candidate.places[0]].append(candidate)
    for rivals in by_place.values():
        if len(rivals) == 1:
            continue
        chosen = [rival for rival in rivals if rival.decision.releases]
        for rival in rivals:
            if len(chosen) != 1:
                rival.doubts.append("Another submission is this student's too: accept only one.")
            elif rival not in chosen:
                rival.doubts.append("Another submission of this student's was accepted instead.")
                rival.places, rival.is_superseded = [], True
