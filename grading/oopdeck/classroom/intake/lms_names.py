"""Reads what Canvas, Moodle and Blackboard say in the names of the files that they hand out."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from .entries import Entry

Lms = Literal["Canvas", "Moodle", "Blackboard"]

CANVAS = re.compile(
    r"(?:(?P<name>.*?)_)??(?P<late>(?:late|LATE)_)?(?P<id>\d+|(?<=anon_)[A-Za-z0-9]+)_"
    r"(?:(?P<upload>\d+)_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
)
MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
MOODLE_BARE_FOLDER = re.compile(r"(?P<name>[^_]+ [^_]+|Participant)_(?P<id>\d+)_?(?P<file>)")
# The word before the time is "attempt", in the site's language.
BLACKBOARD = re.compile(
    r"(?P<owner>.+?_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))"
)


@dataclass(frozen=True)
class Label:
    name: str
    id: str
    file: str  # what the student called it; "" for a folder that the LMS made, or its receipt
    late: bool = False
    order: int = 0  # higher is later


def _canvas(entry: Entry) -> Label | None:
    if not (found := CANVAS.fullmatch(entry.name)):
        return None
    name, file = found["name"] or found["id"], found["file"] or found["typed"]
    is_late = bool(found["late"]) or name == "LATE_anon"
    return Label(name, found["id"], file, is_late, int(found["upload"] or 0))


def _moodle(entry: Entry) -> Label | None:
    found = MOODLE.fullmatch(entry.name)
    if not found and entry.kind == "folder":
        found = MOODLE_BARE_FOLDER.fullmatch(entry.name)
    return Label(found["name"], found["id"] or "", found["file"]) if found else None


def _blackboard(entry: Entry) -> Label | None:
    """The name and the id are still "<assignment>_<username>": both may hold underscores."""
    if not (found := BLACKBOARD.fullmatch(entry.name)):
        return None
    order = int(found["time"].replace("-", ""))
    return Label(found["owner"], found["owner"], found["file"] or "", order=order)


READERS: dict[Lms, Callable[[Entry], Label | None]] = {
    "Blackboard": _blackboard,
    "Moodle": _moodle,
    "Canvas": _canvas,  # last, since its names are the least distinctive
}


def recognise(entries: Sequence[Entry]) -> Lms | None:
    """The LMS that named at least half of the entries."""
    for lms, read in READERS.items():
        labels = [label for entry in entries if (label := read(entry))]
        if labels and 2 * len(labels) >= len(entries):
            return None if lms == "Canvas" and _only_look_like_canvas(labels) else lms
    return None


def _only_look_like_canvas(labels: Sequence[Label]) -> bool:
    """In ada_2026_01_work.zip or hw_1_07_ada.zip, what would be the id is everybody's."""
    owners, ids = {(label.name, label.id) for label in labels}, {label.id for label in labels}
    wholes = {label.file for label in labels if re.fullmatch(r"[^.]*(\.zip)?", label.file)}
    return 2 * len(ids) <= len(owners) or (len(owners) == 1 and len(wholes) > 2)


@dataclass(frozen=True)
class Receipt:
    """The text file that Blackboard adds to each attempt."""

    name: str
    username: str
    original_names: dict[str, str]  # by the name in the download, which may be mangled


def read_receipt(text: str) -> Receipt | None:
    """Go by its shape, since its words are in the site's language."""
    heading = re.match(r"[^:\n]+: *(.+) \(([^()\n]+)\)\s*$", text.partition("\n")[0])
    files = re.findall(r"(?m)^\t[^:\n]+: ([^\r\n]+)\r?\n\t[^:\n]+: ([^\r\n]+)", text)
    names = {stored: original for original, stored in files}
    return Receipt(heading[1].strip(), heading[2], names) if heading else None
