"""Finds whom the text in a `student` or `same_as` cell means."""

import re
from collections import defaultdict
from difflib import get_close_matches

from ...reports.class_rows import Student
from ..candidates import Candidate
from ..lms import FOLDERS
from ..name_matching import ANONYMOUS, name_key, run_together, words
from ..spreadsheet import plain_id, tidy
from .adjustments import Adjustment


class RowFault(Exception):
    """What is wrong with one row of the adjustments."""


class Directory:
    def __init__(self, candidates: list[Candidate], has_roster: bool) -> None:
        self.has_roster = has_roster
        self.added: list[str] = []
        self.candidates = candidates
        self._index: dict[tuple[str, str], list[Candidate]] = defaultdict(list)
        for candidate in candidates:
            self._enter(candidate)
        for candidate in candidates:
            self._give_key(candidate)

    def _give_key(self, candidate: Candidate) -> None:
        """Such as "Sample, Ada (11)". It is found by the roster's name or the download's."""
        student, person = candidate.student, candidate.person
        key = f"{candidate.name} ({student.id})"
        if self._index["key", _exact(key)]:
            key = f"{key} #{sum(other.key.startswith(key) for other in self.candidates) + 1}"
        candidate.key = key
        spellings = {key, f"{student.name} ({student.id})"}
        if person:
            spellings.add(f"{person.name} ({person.id or next(iter(person.aliases), person.name)})")
        for spelling in {_exact(spelling) for spelling in spellings}:
            self._index["spelling", spelling].append(candidate)
        self._index["key", _exact(key)].append(candidate)

    def _enter(self, candidate: Candidate) -> None:
        student, person = candidate.student, candidate.person
        ids = [student.id, *((person.id, *person.aliases) if person else ())]
        names = [student.name, person.name if person else ""]
        keys = {("id", _id_key(each)) for each in ids if each}
        keys |= {("name", name_key(name)) for name in names if words(name)}
        keys |= {("run together", key) for name in names for key in run_together(name)}
        if group := _group_of(candidate):
            keys |= {("group", name_key(name)) for name in (group, _as_written(group))}
        if candidate.group and candidate.own and candidate.own.student.id:
            keys.add(("group number", _id_key(candidate.own.student.id)))
        for key in keys:
            self._index[key].append(candidate)

    def add_partner(self, text: str) -> Candidate:
        """Unless it is a slip for somebody who handed in, who would keep their own grade."""
        spellings = run_together(text) if not re.search(r"\d", text) else set()
        for candidate in (candidate for candidate in self.candidates if candidate.own):
            if any(
                get_close_matches(key, spellings, 1, 0.9) for key in run_together(candidate.name)
            ):
                raise RowFault(
                    f'"{text}" matches nobody in the download. Did you mean {candidate.name} '
                    f"({candidate.student.id})? If it is somebody else, give --roster."
                )
        self.added.append(text)
        candidate = Candidate(Student(text, text), FOLDERS, key=text)
        self.candidates.append(candidate)
        self._enter(candidate)
        return candidate

    def strangers_in(self, row: Adjustment) -> int:
        found = (self._matches(text) for text in (row.student, row.same_as))
        return sum(not any(candidate.own for candidate in candidates) for candidates in found)

    def _matches(self, text: str) -> list[Candidate]:
        if exact := self._index["key", _exact(text)] or self._index["spelling", _exact(text)]:
            return list(exact)
        found = self._index["id", _id_key(text)] + self._index["name", name_key(text)]
        found = found or self._index["run together", "".join(words(text))]
        # A download may give "okaforada", whichever way round the instructor writes it.
        spellings = [] if found else sorted(run_together(text))
        found += [candidate for key in spellings for candidate in self._index["name", key]]
        return list(dict.fromkeys(found))

    def find(self, text: str) -> list[Candidate]:
        """One candidate, or all of a group's. None if it means nobody."""
        found = self._matches(text)
        group = self._index["group", name_key(text)]
        if text.isdecimal():  # an LMS may number its groups and its participants separately
            group = list(dict.fromkeys(group + self._index["group number", _id_key(text)]))
            if group and found and set(group) != set(found):
                raise _either(text, found, group)
        elif re.fullmatch(rf"{ANONYMOUS}[ _]+\d+", text):
            found = [candidate for candidate in found if candidate.person] or found
        if not found and len({_group_of(candidate) for candidate in group}) > 1:
            raise _either(text, found, group)
        if len(found) < 2:
            return found or group
        if found[0].person and all(candidate.person is found[0].person for candidate in found):
            named = [s for s in found if text.casefold() == s.student.id.casefold()]
            if len(named) == 1:  # one of two submissions by the same person
                return named
        # With no groups in the worksheet, a group's work is under its number, and nobody's.
        unlisted = [
            candidate
            for candidate in found
            if candidate.lms.numbers_groups and not candidate.person
        ]
        if text.isdecimal() and len(unlisted) == 1:
            raise _either(
                text, [candidate for candidate in found if candidate not in unlisted], unlisted
            )
        listing = ", ".join(f"{candidate.name} ({candidate.student.id})" for candidate in found[:5])
        raise RowFault(f'"{text}" matches {len(found)}: {listing}. Use an id that only one has.')

    def nobody(self, text: str) -> RowFault:
        if not text:
            return RowFault("this row has no student.")
        names = {name_key(candidate.name): candidate for candidate in self.candidates}
        close = [names[key] for key in get_close_matches(name_key(text), names, 1, 0.75)]
        guess = "".join(
            f" Did you mean {candidate.name} ({candidate.student.id})?" for candidate in close
        )
        if self.has_roster:
            return RowFault(f'"{text}" matches nobody in the download or on the roster.{guess}')
        advice = " To use logins, or name somebody who handed nothing in, give --roster."
        return RowFault(f'"{text}" matches nobody in the download.{guess or advice}')


def _group_of(candidate: Candidate) -> str:
    """Also of somebody whose group handed nothing in."""
    return candidate.person.group if candidate.person and not candidate.own else candidate.group


def _as_written(group: str) -> str:
    return f"group {group}" if group.isdecimal() else group


def _either(text: str, people: list[Candidate], members: list[Candidate]) -> RowFault:
    choices = [
        f'"Participant {candidate.student.id}" for {candidate.name}' for candidate in people[:5]
    ]
    groups = dict.fromkeys(_group_of(candidate) or candidate.name for candidate in members)
    choices += [f'"{_as_written(group)}" for that group' for group in groups]
    if not people and not text.isdecimal():
        return RowFault(f'"{text}" could be more than one group. Give each member a row.')
    what = "a participant's number or a group's" if people else "more than one group"
    return RowFault(f'"{text}" could be {what}. Write {", or ".join(choices)}.')


def _exact(key: str) -> str:
    return tidy(plain_id(key))


def _id_key(text: str) -> str:
    """A worksheet writes 11 as "Participant 11", and a spreadsheet writes 011 as 11."""
    text = re.sub(rf"^{ANONYMOUS}[ _]+(?=\d+$)", "", text)
    return (text.lstrip("0") or text if text.isdecimal() else text).casefold()
