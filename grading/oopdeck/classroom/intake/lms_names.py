"""Reads what each LMS says in the names of the files that it hands out."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from ..name_matching import ANONYMOUS
from ..times import read_time
from .canvas_names import Label, read_canvas_names
from .entries import Entry

Lms = Literal["Canvas", "Moodle", "Blackboard", "Brightspace"]

MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
MOODLE_BARE_FOLDER = re.compile(rf"(?P<name>[^_]+ [^_]+|{ANONYMOUS})_(?P<id>\d+)_?(?P<file>)")
# The word before the time is "attempt", in the site's language.
BLACKBOARD = re.compile(
    r"(?P<owner>.+?_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))"
)
BRIGHTSPACE = re.compile(r"(?P<id>\d+)-\d+ ?- (?P<rest>.+)")


def _moodle(entry: Entry) -> Label | None:
    found = MOODLE.fullmatch(entry.name)
    if not found and entry.kind == "folder":
        found = MOODLE_BARE_FOLDER.fullmatch(entry.name)
    return Label(found["name"], found["id"] or "", found["file"]) if found else None


def _blackboard(entry: Entry) -> Label | None:
    """The name and the id are still "<assignment>_<username>": both may hold underscores."""
    if not (found := BLACKBOARD.fullmatch(entry.name)):
        return None
    order, when = int(found["time"].replace("-", "")), None
    with suppress(ValueError):
        when = datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S")
    return Label(found["owner"], found["owner"], found["file"] or "", order=order, when=when)


def _brightspace(entry: Entry) -> Label | None:
    """After the ids come the name, the time and the file. A site may add a student number."""
    if not (found := BRIGHTSPACE.fullmatch(entry.name)):
        return None
    name, *parts = re.split(r" ?- ", found["rest"])
    if name.isdecimal() and parts:
        name, *parts = parts
    if entry.kind != "folder" and not parts:
        return None
    before_file = len(parts) - (entry.kind != "folder")
    times = [(n, when) for n in range(before_file) if (when := read_time(parts[n]))]
    position, when = times[0] if times else (before_file - 1, None)
    if when:  # a name may have a dash in it
        name = " - ".join(
            [name, *(part for part in parts[:position] if not re.search(r"\d", part))]
        )
    return Label(name, found["id"], " - ".join(parts[position + 1 :]), when=when)


READERS: dict[Lms, Callable[[Entry], Label | None]] = {
    "Blackboard": _blackboard,
    "Moodle": _moodle,
    "Brightspace": _brightspace,
}


def recognise(entries: Sequence[Entry]) -> Lms | None:
    """The LMS that named at least half of the entries."""
    kinds: list[Lms] = [*READERS, "Canvas"]  # last, since its names are the least distinctive
    for lms in kinds:
        found = read_labels(lms, entries, {})
        labels = [found[entry.name] for entry in entries if entry.name in found]
        if labels and 2 * len(labels) >= len(entries):
            return None if lms == "Canvas" and _only_look_like_canvas(labels) else lms
    return None


def read_labels(
    lms: Lms, entries: Sequence[Entry], canvas_names: Mapping[str, str]
) -> dict[str, Label]:
    """By each entry's name. `canvas_names` has the roster's names, by Canvas id."""
    if lms == "Canvas":
        return read_canvas_names([entry.name for entry in entries], canvas_names)
    return {entry.name: label for entry in entries if (label := READERS[lms](entry))}


def _only_look_like_canvas(labels: Sequence[Label]) -> bool:
    """In ada_2026_01_work.zip or hw_1_07_ada.zip, what would be the id is everybody's."""
    owners, ids = {(label.name, label.id) for label in labels}, {label.id for label in labels}
    wholes = {
        label.file for label in labels if re.fullmatch(r"[^.]*(\.zip|\.tar\.gz|\.tgz)?", label.file)
    }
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
