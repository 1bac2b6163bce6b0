"""Microsoft Teams: `Student Work/Submitted files/NAME/ASSIGNMENT/Version N/`.

Those names are translated, so the library is found by its shape.
"""

import re
from collections.abc import Sequence

from ...errors import OopdeckError
from ...reports.class_rows import Student
from ..intake.entries import Entry
from ..intake.hand_in import HandIn, latest_attempt, visible
from ..intake.unpack import Upload
from ..spreadsheet import squashed
from .adapter import Lms, Request, Sorted

VERSION = re.compile(
    r"(?i)(?:vers[^\W\d]*|wersja|verze|verzió|sürüm|версия|версія|バージョン|版本|버전)"
    r"[ _]?(\d{1,9})"
)
SUBMITTED = "submitted files"
MOST_LEVELS = 3  # of folders above the library's own
MOST_BESIDE = 4  # entries at each of those levels
SAMPLE = 20  # students that are looked at, to know a library


class Teams(Lms):
    name = "Teams"

    def recognises(self, entries: Sequence[Entry]) -> bool:
        return _library(entries) is not None

    def sort(self, entries: Sequence[Entry], request: Request) -> Sorted:
        library = _library(entries) or []
        students = {entry: _inside(entry) for entry in library}
        names = {folder.name for own in students.values() for folder in own if _versions(folder)}
        chosen = _choose_assignment(sorted(names), request)
        found = Sorted([], remarks=[f'The work is that in each student\'s folder "{chosen}".'])
        for entry, own in students.items():
            student = Student(entry.name, entry.name)
            folder = next((folder for folder in own if folder.name == chosen), None)
            if folder and (versions := _versions(folder)):
                found.hand_ins.append(latest_attempt(student, versions))
            elif folder and _inside(folder):
                found.hand_ins.append(HandIn(student, [Upload("", folder)]))
            elif entry.kind != "folder" or (own and names.isdisjoint(e.name for e in own)):
                found.unlabelled.append(entry)
        if library is not entries:
            outside = [entry.name for entry in entries if _library([entry]) is None]
            found.remarks += [f"Passed over, as not handed in on Teams: {name}" for name in outside]
        return found


def _inside(entry: Entry) -> list[Entry]:
    try:
        return visible(entry) if entry.kind == "folder" else []
    except OSError:  # unpacking meets it again, and says so
        return []


def _versions(folder: Entry) -> dict[int, Entry]:
    inner = [entry for entry in _inside(folder) if entry.kind == "folder"]
    return {int(found[1]): entry for entry in inner if (found := VERSION.fullmatch(entry.name))}


def _count_students(entries: Sequence[Entry]) -> int:
    """How many of a sample hold an assignment with versions; 0 if that is under half of them."""
    sample = sorted(entries, key=lambda entry: entry.name)[:SAMPLE]
    folders = [inner for entry in sample if (inner := _inside(entry))]
    count = sum(any(map(_versions, inner)) for inner in folders)
    return count if 2 * count >= len(folders) else 0


def _library(entries: Sequence[Entry], levels: int = MOST_LEVELS) -> Sequence[Entry] | None:
    """The students' folders. A lone folder of several with versions is a class, and no student."""
    count = _count_students(entries)
    if count > 1 or (count and (len(entries) > 1 or len(_inside(entries[0])) == 1)):
        return entries
    if not levels or len(entries) > MOST_BESIDE:
        return None
    for entry in entries:
        inner = _inside(entry)
        if entry.name.casefold() == SUBMITTED and _count_students(inner):
            return inner
        found = _library(inner, levels - 1)
        if found and (len(entries) == 1 or _count_students(found) > 1):
            return found
    return None


def _choose_assignment(names: list[str], request: Request) -> str:
    wanted = request.folder or request.assignment
    matches = [name for name in names if name == wanted]
    matches = matches or [name for name in names if squashed(name) == squashed(wanted)]
    if len(matches) == 1:
        return matches[0]
    if len(names) == 1 and not request.folder:
        return names[0]
    problem = f'has no one assignment called "{wanted}"' if wanted else "has several assignments"
    listing = "".join(f'\n  --folder "{name}"' for name in names)
    raise OopdeckError(f"This Teams library {problem}. Choose one:{listing}")
