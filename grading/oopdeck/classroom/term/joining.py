"""Finds each student again from week to week. Two who may be different stay apart."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ...reports.class_rows import folded
from ...reports.term_table import Line, Term
from ..name_matching import name_key, run_together
from .weeks import Entry, Week

Keys = Callable[[Entry], set[str]]


@dataclass(eq=False)
class _Student:
    entries: dict[int, Entry] = field(default_factory=dict)  # by week
    is_unsure: bool = False

    def may_be(self, entry: Entry) -> bool:
        return not any(
            (entry.id_kind and known.id_kind == entry.id_kind and known.id != entry.id)
            or (known.aliases and entry.aliases and not known.aliases & entry.aliases)
            for known in self.entries.values()
        )


def _lasting_id(entry: Entry) -> set[str]:
    return {f"{entry.id_kind} {entry.id}"} if entry.id_kind else set()


def _aliases(entry: Entry) -> set[str]:
    """A folder may be named by a login or an id."""
    is_theirs = entry.id_kind or entry.id in entry.names or "@" in entry.id
    return {*entry.aliases, entry.id.casefold()} if is_theirs else set(entry.aliases)


def _name_and_id(entry: Entry) -> set[str]:
    return {f"{name_key(name)} {entry.id}" for name in entry.names}


def _name(entry: Entry) -> set[str]:
    return {key for name in entry.names for key in (name_key(name), *run_together(name)) if key}


def join_weeks(weeks: Sequence[Week]) -> Term:
    students: list[_Student] = []
    for number, week in enumerate(weeks):
        waiting = week.entries
        for keys in (_lasting_id, _aliases, _name_and_id, _name):  # the surest first
            waiting = _join(students, number, waiting, keys)
        students += [_Student({number: entry}) for entry in waiting]
    _doubt_namesakes(students)
    lines = sorted((_line(s, len(weeks)) for s in students), key=lambda x: (folded(x.name), x.id))
    remarks = [remark for week in weeks for remark in week.remarks]
    return Term([(week.title, week.max_score) for week in weeks], lines, remarks)


def _join(students: list[_Student], week: int, entries: list[Entry], keys: Keys) -> list[Entry]:
    """Return the entries that are left. A match has to be the only one on both sides."""
    index: dict[str, set[_Student]] = defaultdict(set)
    for student in students:
        if week in student.entries:
            continue
        for entry in student.entries.values():
            for key in keys(entry):
                index[key].add(student)
    matches = [
        {s for key in keys(entry) for s in index[key] if keys is _lasting_id or s.may_be(entry)}
        for entry in entries
    ]
    claims = Counter(student for found in matches for student in found)
    left = []
    for entry, found in zip(entries, matches, strict=True):
        if len(found) == 1 and claims[student := next(iter(found))] == 1:
            student.entries[week] = entry
        else:
            left.append(entry)
    return left


def _doubt_namesakes(students: Sequence[_Student]) -> None:
    by_name = defaultdict(list)
    for student in students:
        first = next(iter(student.entries.values()))
        by_name[name_key(first.names[0]) if first.names else ""].append(student)
    for same in by_name.values():
        for student in same:
            student.is_unsure = any(
                not other.entries.keys() & student.entries.keys()
                and all(map(other.may_be, student.entries.values()))
                for other in same
            )


def _line(student: _Student, weeks: int) -> Line:
    entries = list(student.entries.values())
    names = [entry.names[0] for entry in entries if entry.names]
    name = max(names, key=lambda name: " " in name, default="(blind marking)")  # the roster's
    ids = [e.id for e in entries if e.id_kind] + [a for e in entries for a in sorted(e.aliases)]
    standings = [e.standing if (e := student.entries.get(n)) else None for n in range(weeks)]
    doubt = "May be the same student as another row: grade each week with --roster."
    return Line(name, [*ids, entries[-1].id][0], standings, doubt if student.is_unsure else "")
