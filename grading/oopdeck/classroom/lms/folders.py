"""Work that no LMS has labelled: folders, zips and loose files, as Google Classroom leaves them.

Its roster is any list of names or addresses.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING

from ...course import Course
from ...reports.class_rows import Student
from ...submission.label import EMAIL, ZIP_STEM, Author, author_in, read_label
from ..intake.archives import ARCHIVE, open_upload
from ..intake.entries import Entry
from ..intake.hand_in import HandIn, latest_attempt, visible
from ..intake.unpack import Upload
from ..name_matching import name_key, words
from ..spreadsheet import Sheet, plain_id, squashed, tidy
from . import export
from .adapter import Lms, Request, Sorted
from .export import Layout, Target

if TYPE_CHECKING:
    from ..roster import Roster

ATTEMPT = re.compile(r"(?i)(?:attempt|version)[ _-]?(\d{1,9})(\.zip|\.tar\.gz|\.tgz)?")
EXTENSION = re.compile(r"(\.tar)?\.[A-Za-z7]\w{1,4}$")
BROWSER_COPY = re.compile(r"(?i) ?\(\d+\)$| - copy$")
FULL_NAME = re.compile(r"[^\W\d_][^\d_]*[ ,][^\d_]+")
# The name that `oopdeck submit` gives a zip. A school's drive may add " - Name" to it.
SUBMITTED = re.compile(rf"(?i){ZIP_STEM}(?:-(?P<name>[^@ ]+?))?(?:-(?P<email>[^\s-]+@\S+))?")
NOBODYS = "Nothing says whose this is. Rename it for its student, and grade again."
GUESSED = "These files were put together by the name that they end with: are they one student's?"
PARTIAL = "Other loose files have a name much like this one: are they the same student's?"
NAME_TITLES = (
    *("name", "student", "student name", "students", "names", "pupil", "pupil name", "learner"),
    *("full name", "display name", "first name", "firstname", "given name", "forename"),
    *("last name", "lastname", "surname", "family name"),
)
ADDRESS_TITLE = re.compile(r"(student|school|pupil)?e?mail(address)?(es|s)?")


class Folders(Lms):
    def sort(self, entries: Sequence[Entry], request: Request) -> Sorted:
        return Sorted(_Owners(request.course).hand_ins(entries))

    def is_export(self, header: list[str], first_row: list[str]) -> bool:
        is_address = any(ADDRESS_TITLE.fullmatch(squashed(cell)) for cell in header)
        return is_address or any(tidy(cell) in NAME_TITLES for cell in header)

    def read_export(self, file: Path, sheet: Sheet, target: Target) -> Layout:
        titles = [tidy(title) for title in sheet.header]
        names = [n for n, title in enumerate(titles) if title in NAME_TITLES]
        ids = [n for n, title in enumerate(titles) if title in (*export.ALIASES, "id", "login")]
        addresses = [
            n for n, title in enumerate(titles) if ADDRESS_TITLE.fullmatch(squashed(title))
        ]
        others = [n for n in range(len(titles)) if n not in (*names, *ids, *addresses)]
        title = target.column or target.assignment or "grade"
        named = export.columns_called(sheet, title, others)
        column = named[0] if named else export.add_column(sheet, title)
        people = []
        for row in sheet.rows:
            name = " ".join(dict.fromkeys(" ".join(row[n] for n in names).split()))
            aliases = [plain_id(row[n]) for n in (*addresses, *ids) if row[n].strip()]
            person = export.read_person(sheet, row, "", None)
            people.append(replace(person, name=name, aliases=export.with_logins(aliases)))
        layout = Layout([sheet.header], people, column, students_columns=tuple(names))
        layout.is_for_import = False
        return layout

    def find(self, hand_in: HandIn, roster: Roster) -> set[int]:
        """The name of a folder or a file outranks what a zip says of itself."""
        name, author = hand_in.student.id, hand_in.author
        if name not in (author.name, author.email):
            found = roster.find("alias", name)
            if roster.lms.has_lasting_ids:
                found = found | roster.find("id", name)
            if found := found or roster.find("name", name):
                return found
        by_address, by_name = roster.find("alias", author.email), roster.find("name", author.name)
        return by_address & by_name or by_address | by_name


def one_student(entry: Entry) -> HandIn:
    """For a zip, a file or a folder that is given by itself."""
    name = entry.name if entry.kind == "folder" else EXTENSION.sub("", entry.name)
    if entry.kind == "folder":
        return _from_folder(name, entry)
    author = _author_of(entry)
    student = Student(author.name or author.email or name, author.email or author.name or name)
    return HandIn(student, [Upload(entry.name, entry)], author=author)


def _from_folder(name: str, folder: Entry) -> HandIn:
    with suppress(OSError):  # unpacking meets it again, and says so
        inner = visible(folder)
        attempts = {int(found[1]): e for e in inner if (found := ATTEMPT.fullmatch(e.name))}
        if len(attempts) == len(inner) > 1:
            return latest_attempt(Student(name, name), attempts)
    return HandIn(Student(name, name), [Upload("", folder)])


def _author_of(entry: Entry) -> Author:
    """Whom a zip names, in its label or else in the name that `oopdeck submit` gave it."""
    if entry.kind != "file" or not ARCHIVE.search(entry.name):
        return Author()
    # Unpacking meets any fault again, and reports it for this student alone.
    with suppress(Exception), entry.open() as stream, ExitStack() as stack:
        author = author_in(read_label(open_upload(stream, stack).comment))
        if author != Author():
            return author
    found = SUBMITTED.fullmatch(BROWSER_COPY.sub("", EXTENSION.sub("", entry.name)))
    if not (found and found["email"] and EMAIL.fullmatch(found["email"])):
        return Author()
    return author_in({"name": (found["name"] or "").replace("_", " "), "email": found["email"]})


class _Owners:
    """Decides whose each folder, zip and loose file is."""

    def __init__(self, course: Course) -> None:
        stems = {name.removesuffix(".py") for stage in course.stages for name in stage.files}
        longest_first = sorted(stems, key=lambda stem: (-len(stem), stem))
        file = "|".join(re.escape(stem).replace("_", "[ _-]?") for stem in longest_first)
        file = rf"(?P<file>(?:{file})(?: ?\(\d+\))?)"
        self._is_bare = re.compile(rf"(?i){file}").fullmatch
        self._patterns = [
            re.compile(rf"(?i){file}[ _-]+(?P<owner>.+)"),
            re.compile(rf"(?i)(?P<owner>.+?)[ _-]+{file}"),
        ]
        self._hand_ins: dict[str | Student, HandIn] = {}
        self._loose: dict[tuple[str, ...], HandIn] = {}  # by the words of the owner's name

    def hand_ins(self, entries: Sequence[Entry]) -> list[HandIn]:
        others = []
        for entry in sorted(entries, key=lambda entry: entry.name):
            if not self._place(entry):
                others.append(entry)
        self._place_by_shared_name(others)
        self._doubt_partial_names()
        for hand_in in self._hand_ins.values():
            first, *more = hand_in.uploads
            if first.entry.kind == "folder" and not more:
                latest = _from_folder(hand_in.student.name, first.entry)
                hand_in.uploads, hand_in.earlier = latest.uploads, latest.earlier
                hand_in.remarks += latest.remarks
        return list(self._hand_ins.values())

    def _add(self, name: str, upload: Upload) -> HandIn:
        hand_in = self._hand_ins.setdefault(name, HandIn(Student(name, name), []))
        hand_in.uploads.append(upload)
        return hand_in

    def _place(self, entry: Entry) -> bool:
        """False for a loose file whose name has none of the course's in it."""
        if entry.kind not in ("file", "link"):
            self._add(entry.name, Upload("" if entry.kind == "folder" else entry.name, entry))
            return True
        stem = EXTENSION.sub("", entry.name) or entry.name
        if ARCHIVE.search(entry.name):
            self._place_archive(entry, stem)
            return True
        if self._is_bare(stem):
            self._add(stem, Upload(entry.name, entry)).doubts.append(NOBODYS)
            return True
        for pattern in self._patterns:
            if found := pattern.fullmatch(stem):
                owner = BROWSER_COPY.sub("", found["owner"]).strip()
                if same := self._loose.get(tuple(words(owner))):
                    owner = same.student.name
                upload = Upload(found["file"] + entry.name[len(stem) :], entry)
                self._loose[tuple(words(owner))] = self._add(owner, upload)
                return True
        return False

    def _place_archive(self, entry: Entry, stem: str) -> None:
        author, upload = _author_of(entry), Upload(entry.name, entry)
        ours, dash, added = BROWSER_COPY.sub("", stem).rpartition(" - ")
        if dash and SUBMITTED.fullmatch(BROWSER_COPY.sub("", ours)):
            self._add(added, upload).author = author
        elif author == Author():
            hand_in = self._add(stem, upload)
            if BROWSER_COPY.sub("", stem).casefold() == ZIP_STEM:
                hand_in.doubts.append(NOBODYS)
        else:
            is_as_made = stem.casefold().startswith(ZIP_STEM)
            own_id = (author.email or author.name) if is_as_made else stem
            student = Student(author.name or author.email, own_id)
            hand_in = self._hand_ins.setdefault(student, HandIn(student, [], author=author))
            hand_in.uploads.append(upload)

    def _doubt_partial_names(self) -> None:
        """`card - Wei.py` and `dealing - Wei Zhang.py` may be one student's, or two students'."""
        names = [(frozenset(name), hand_in) for name, hand_in in self._loose.items() if name]
        for (one, first), (two, second) in combinations(names, 2):
            if one <= two or two <= one:
                first.doubts.append(PARTIAL)
                second.doubts.append(PARTIAL)

    def _place_by_shared_name(self, entries: list[Entry]) -> None:
        """`helpers - Wei Zhang.py` joins Wei Zhang's other files."""
        known = {name_key(hand_in.student.name): hand_in for hand_in in self._loose.values()}
        by_ending: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            stem = EXTENSION.sub("", entry.name) or entry.name
            parts = BROWSER_COPY.sub("", stem).split(" - ")
            splits = [(parts[-1], " - ".join(parts[:-1])), (parts[0], " - ".join(parts[1:]))]
            if "_" in stem:
                (start, end), (first, rest) = stem.rsplit("_", 1), stem.split("_", 1)
                splits += [(end, start), (first, rest)]
            for owner, file in splits:
                if file and name_key(owner) and name_key(owner) in known:
                    upload = Upload(file + entry.name[len(stem) :], entry)
                    known[name_key(owner)].uploads.append(upload)
                    break
            else:
                is_named = len(parts) > 1 and FULL_NAME.fullmatch(parts[-1])
                by_ending[parts[-1] if is_named else stem].append(entry)
        for name, own in by_ending.items():
            for entry in own:
                hand_in = self._add(name, Upload(entry.name, entry))
            if len({EXTENSION.sub("", entry.name) for entry in own}) > 1:
                hand_in.doubts.append(GUESSED)
