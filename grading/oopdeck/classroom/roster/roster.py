"""Finds the students of a download on the roster."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from ...reports.class_rows import Row, Student
from ..intake.lms_names import Lms
from ..name_matching import is_anonymous, may_be, name_key, run_together, words
from .filling import Filled, fill_in
from .formats import read_layout


class Roster:
    """It is read at once, so that a wrong file is known before anyone is graded.

    A place is a position in `people`. With `keep_existing`, no grade in it is replaced.
    """

    def __init__(
        self, file: Path, column: str | None, max_score: int, keep_existing: bool = False
    ) -> None:
        self.file = file
        self.layout = read_layout(file, column, max_score)
        self.people = self.layout.people
        self._max_score = max_score
        self._keep_existing = keep_existing
        self._index: dict[tuple[str, str], set[int]] = defaultdict(set)
        for place, person in enumerate(self.people):
            keys = [
                ("id", person.id.casefold()),
                ("name", name_key(person.name)),
                ("group", " ".join(words(person.group))),
                *(("run together", name) for name in run_together(person.name)),
                *(("alias", alias.casefold()) for alias in person.aliases),
            ]
            for kind, key in keys:
                if key:
                    self._index[kind, key].add(place)
        self._has_ids = any(person.id for person in self.people)

    @property
    def is_worksheet(self) -> bool:
        """Whether it is the one Moodle file that has the participants' numbers."""
        return self.layout.lms == "Moodle" and self._has_ids

    @property
    def canvas_names(self) -> dict[str, str]:
        people = self.people if self.layout.lms == "Canvas" else []
        return {person.id: person.name for person in people if person.id}

    def members(self, student: Student, lms: Lms | None) -> list[int]:
        """The places of the group that Moodle's download names, if it names one."""
        if lms != "Moodle":
            return []
        return sorted(self._find("group", " ".join(words(student.name))))

    def match(self, student: Student, lms: Lms | None) -> list[int]:
        """An id is compared only with ids of its own kind, and outranks any name."""
        if lms == self.layout.lms and self._has_ids:
            found = self._find("id", student.id.casefold())
            if lms == "Moodle":  # it numbers groups and students alike, so the name must agree
                found = {place for place in found if self._may_be(student.name, place)}
            return sorted(found)
        found = set()
        if lms in (None, "Blackboard"):
            found = self._find("alias", student.id.casefold())
        if lms is None and self.layout.lms == "Canvas":
            found = found | self._find("id", student.id.casefold())
        found = found or self._find("name", name_key(student.name))
        if lms == "Canvas" and not found:
            found = self._find("run together", name_key(student.name))
        return sorted(found)

    def _may_be(self, name: str, place: int) -> bool:
        listed = self.people[place].name
        is_blind = is_anonymous(name) or words(name) == words(self.layout.anonymous)
        return is_blind or may_be(name, listed) or not (listed or self.layout.has_groups)

    def _find(self, kind: str, key: str) -> set[int]:
        return self._index.get((kind, key), set())

    def fill(self, rows: Sequence[Row], sources: Sequence[Lms | None]) -> Filled:
        """`sources` says which LMS gave each row its id."""
        pairs = zip(rows, sources, strict=True)
        return self.fill_places(rows, [self.match(row.student, lms) for row, lms in pairs])

    def fill_places(self, rows: Sequence[Row], places: Sequence[Sequence[int]]) -> Filled:
        """`places` has, for each row, everybody on the roster that it could be."""
        return fill_in(self.layout, rows, places, self._max_score, self._keep_existing)
