"""Finds, in a whole class, the submissions that share what hardly anybody else has."""

import marshal
import os
import tempfile
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

from ...course import Course, Stage
from ...reports.class_rows import Row, Student
from ...reports.excerpts import MOST_CHARACTERS, listing_of
from ...reports.matches import Evidence, Match, Side
from ...result import Result
from .course_text import ENOUGH, CourseText
from .mistakes import Failures, failures_by_file, mistakes
from .reference import Finding, compare_with_reference
from .structure import Found, Functions, Steps, StructureIndex, steps_of
from .traits import Scan, Trait, scan
from .weighing import File, Findings, in_context, is_enough, is_signed

FEW, MOST_RARE = 6, 12  # a trait is rare if 4% of the class have it, within these bounds
MOST_FILES, MOST_TRAITS = 60, 300  # of a submission, and of a file
MOST_EVIDENCE = 8
LONGEST_LISTING = 24


class Place(NamedTuple):
    work: int
    file: int
    line: int


@dataclass
class _Work:
    """One text. However many hand it in, it counts once towards what is common."""

    files: list[File]
    position: int  # of its text in the spool
    of_reference: Findings
    stems: list[str] = field(default_factory=list)


class Matcher:
    """Use it in a `with` block. The students' text waits on disk, and only hashes in memory."""

    def __init__(self, course: Course, stages: Sequence[Stage]) -> None:
        self._course = course
        self._counted = {name: f"{s.id}/{name}" for s in stages for name in s.files}
        self._uncounted = {name for s in course.stages for name in s.files} - set(self._counted)
        self._spool = tempfile.TemporaryFile()
        self._works: list[_Work] = []
        self._earlier: list[Row] = []
        self._numbers: dict[int, int] = {}  # of the works, by the hash of their text
        self._first: dict[int, Place] = {}  # by the hash of a trait
        self._shared: dict[Trait, list[Place]] = {}
        self._sides: dict[tuple[object, ...], Side] = {}  # each once: a whole class may share one
        self._read = lru_cache(maxsize=128)(self._read_file)

    def __enter__(self) -> "Matcher":
        return self

    def __exit__(self, *_: object) -> None:
        self._spool.close()

    @cached_property
    def _text(self) -> CourseText:
        return CourseText(self._course)

    @cached_property
    def _structure(self) -> StructureIndex:
        return StructureIndex(self._text, self._counted.values(), MOST_RARE)

    def add(self, row: Row, result: Result, code: dict[str, str]) -> None:
        paths = [path for path in code if _name(path) not in self._uncounted]
        paths.sort(key=lambda path: _name(path) not in self._counted)
        code = {path: code[path][:MOST_CHARACTERS] for path in paths[:MOST_FILES]}
        number = self._numbers.setdefault(hash(tuple(code.items())), len(self._works))
        if number == len(self._works):
            self._works.append(self._keep(code))
            self._structure.add(number, self._functions(code))
            for trait, place in self._places(number, result, code).items():
                if (first := self._first.setdefault(hash(trait), place)) is not place:
                    places = self._shared.setdefault(trait, [first])
                    if len(places) <= MOST_RARE:
                        places.append(place)
        elif len(self._works[number].stems) == 1:
            for trait, place in self._places(number, result, code).items():
                self._shared.setdefault(trait, [place])
        self._works[number].stems.append(row.stem)

    def add_earlier(self, student: Student, term: str, code: dict[str, str]) -> None:
        """Work of another term, which is listed only beside somebody's of this one."""
        row = Row(student, f"earlier/{len(self._earlier)}", real_name=f"{student.name}, in {term}")
        self._earlier.append(row)
        self.add(row, Result("stages", ()), code)

    def code_by_row(self, rows: Sequence[Row]) -> Iterator[tuple[Row, dict[str, str]]]:
        numbers = {stem: n for n, work in enumerate(self._works) for stem in work.stems}
        return ((row, self._code(numbers[row.stem])) for row in rows if row.stem in numbers)

    def find(self, rows: Sequence[Row], teams: Iterable[Collection[str]] = ()) -> list[Match]:
        """In the order of `rows`, the pairs first. Those in one of `teams` work together."""
        count, rows = len(rows), [*rows, *self._earlier]
        order = {row.stem: position for position, row in enumerate(rows)}
        together = {frozenset(pair) for team in teams for pair in combinations(team, 2)}
        members = [sorted(order[s] for s in work.stems if s in order) for work in self._works]
        most = min(MOST_RARE, max(FEW, len(self._works) // 25))
        read = lru_cache(maxsize=16)(lambda number: self._functions(self._code(number)))
        shared = self._pairs(rows, members, most)
        repeated = {number for number, own in enumerate(members) if len(own) > 1}
        for one, two, found in self._structure.pairs(read, repeated, most):
            if members[two] < members[one]:
                one, two, found = two, one, _turned(found)
            _extend(shared[one, two], found)
        pairs = {}
        for (one, two), findings in shared.items():
            couples = [
                (a, b)
                for a, b in _couples(members[one], members[two])
                if min(a, b) < count and frozenset((rows[a].stem, rows[b].stem)) not in together
            ]
            if couples and is_enough(findings):
                evidence = self._evidence(findings, self._code(one), self._code(two))
                turned = tuple(Evidence(e.what, e.there, e.here, e.holders) for e in evidence)
                for a, b in couples:
                    pairs[min(a, b), max(a, b)] = evidence if a < b else turned
        renamed = dict(self._structure.copies_of_the_reference(read, most))
        alone = {}
        for number, work in enumerate(self._works):
            findings = work.of_reference or _extend({}, renamed.get(number, {}))
            if findings:
                evidence = self._evidence(findings, self._code(number), self._text.reference)
                alone.update(dict.fromkeys(members[number], evidence))
        return [
            *(
                Match(rows[a], rows[b], found, b >= count)
                for (a, b), found in sorted(pairs.items())
            ),
            *(Match(rows[a], None, found) for a, found in sorted(alone.items()) if a < count),
        ]

    def _functions(self, code: dict[str, str]) -> Functions:
        return {path: self._read(_name(path), text)[2] for path, text in code.items()}

    def _read_file(self, name: str, text: str) -> tuple[Scan, list[Finding], list[Steps]]:
        found = scan(text, self._text.supplied)
        path = self._counted.get(name)
        findings = compare_with_reference(self._text, found, path) if path else []
        return found, findings, steps_of(found)

    def _keep(self, code: dict[str, str]) -> _Work:
        position, files = self._spool.seek(0, os.SEEK_END), []
        marshal.dump(code, self._spool)
        of_reference: Findings = {}
        for path, text in code.items():
            found, findings, _ = self._read(_name(path), text)
            comments = hash(frozenset(trait for trait in found.traits if trait.kind == "comment"))
            files.append(File(path, found.layout, len(found.own_lines), comments))
            if findings:
                of_reference[path, self._counted[_name(path)]] = [(f, None) for f in findings]
        return _Work(files, position, of_reference if is_enough(of_reference) else {})

    def _places(self, number: int, result: Result, code: dict[str, str]) -> dict[Trait, Place]:
        failures = failures_by_file(result)
        places: dict[Trait, Place] = {}
        for position, (path, text) in enumerate(code.items()):
            found = self._read(_name(path), text)[0]
            for trait, line in self._traits(text, found, failures.get(path, [])):
                places.setdefault(trait, Place(number, position, line))
        return places

    def _traits(self, text: str, found: Scan, failures: Failures) -> list[tuple[Trait, int]]:
        """What the reference has too is listed against the reference, and not again for pairs."""
        traits = [
            pair for pair in found.traits.items() if pair[0] not in self._text.reference_traits
        ]
        traits = traits[:MOST_TRAITS]
        traits += mistakes(self._text, text, found, failures)
        if own := {n: c for n, c in found.own_lines.items() if c not in self._text.reference_lines}:
            traits.append((Trait("file", f"{len(own)} {hash(tuple(own.values()))}"), min(own)))
        return traits

    def _pairs(
        self, rows: Sequence[Row], members: list[list[int]], most: int
    ) -> dict[tuple[int, int], Findings]:
        pairs: dict[tuple[int, int], Findings] = defaultdict(lambda: defaultdict(list))
        layouts = Counter(file.layout for work in self._works for file in work.files)
        for trait, places in self._shared.items():
            if len(places) > most:
                continue
            holders = [rows[at] for place in places for at in members[place.work]]
            if not (weight := ENOUGH if is_signed(trait, holders) else self._text.weight(trait)):
                continue
            twins = [(place, place) for place in places if len(members[place.work]) > 1]
            for a, b in [*combinations(places, 2), *twins]:
                a, b = sorted((a, b), key=lambda place: members[place.work])
                one, two = self._works[a.work].files[a.file], self._works[b.work].files[b.file]
                what, told = in_context(trait, weight, one, two, layouts[one.layout] <= most)
                finding = Finding(told, what, _lines(trait, a), _lines(trait, b))
                pairs[a.work, b.work][one.path, two.path].append((finding, len(holders)))
        return pairs

    def _code(self, number: int) -> dict[str, str]:
        self._spool.seek(self._works[number].position)
        code: dict[str, str] = marshal.load(self._spool)
        return code

    def _evidence(
        self, findings: Findings, here: dict[str, str], there: dict[str, str]
    ) -> tuple[Evidence, ...]:
        every = [(paths, *found) for paths, group in findings.items() for found in group]
        every.sort(key=lambda item: (-item[1].weight, item[0], item[1].here, item[1].what))

        def side(path: str, text: str, numbers: tuple[int, ...]) -> Side:
            found = _side(path, text, numbers)
            return self._sides.setdefault((path, numbers, *found.listing.lines), found)

        return tuple(
            Evidence(f.what, side(one, here[one], f.here), side(two, there[two], f.there), holders)
            for (one, two), f, holders in every[:MOST_EVIDENCE]
        )


def _turned(found: Found) -> Found:
    return {
        (two, one): [replace(f, here=f.there, there=f.here) for f in findings]
        for (one, two), findings in found.items()
    }


def _extend(findings: Findings, found: Found) -> Findings:
    for paths, more in found.items():
        findings.setdefault(paths, []).extend((finding, None) for finding in more)
    return findings


def _name(path: str) -> str:
    return path.rpartition("/")[2]


def _lines(trait: Trait, place: Place) -> tuple[int, ...]:
    return tuple(range(place.line, place.line + (LONGEST_LISTING if trait.kind == "file" else 1)))


def _couples(one: list[int], two: list[int]) -> list[tuple[int, int]]:
    """Every pair of students; or, where many handed in the same text, each with the first."""
    if one is two:
        return list(combinations(one, 2)) if len(one) <= FEW else [(one[0], b) for b in one[1:]]
    return [(a, b) for a in one[:FEW] for b in two[:FEW]]


def _side(path: str, text: str, numbers: tuple[int, ...]) -> Side:
    lines = text.split("\n")
    first = max(1, numbers[0] - 2)
    span = range(first, min(len(lines), numbers[-1] + 4, first + LONGEST_LISTING) + 1)
    return Side(
        numbers[0], listing_of(path, lines, span, frozenset(n for n in numbers if n in span))
    )
