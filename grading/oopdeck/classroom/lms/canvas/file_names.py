"""Finds the student's id in the name of a file from Canvas.

The name is `owner[_LATE]_id_upload_file`. A group's name and a file's may both hold numbers
between underscores, so `team_2_103_9003_work.zip` can be read in two ways.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from statistics import median

from ...name_matching import may_be
from ..adapter import Label

NUMBERS = r"(?P<id>\d+|(?<=anon_)[A-Za-z0-9]+)_(?:(?P<upload>\d{1,18})_(?P<file>.+)"
AFTER_OWNER = re.compile(rf"(?P<late>(?:late|LATE)_)?{NUMBERS}|(?P<typed>(?:text|link)\.html))$")


def readings(file_name: str) -> list[Label]:
    """Every way to read it, with the shortest owner first."""
    labels: list[Label] = []
    for start in [0, *(found.end() for found in re.finditer("_", file_name))]:
        if found := AFTER_OWNER.match(file_name, start):
            name = file_name[: max(0, start - 1)] or found["id"]
            is_late = bool(found["late"]) or name == "LATE_anon"
            file, upload = found["file"] or found["typed"], int(found["upload"] or 0)
            labels.append(Label(name, found["id"], file, is_late, upload))
            if is_late or name == "anon":  # the mark shows where the owner ends
                return labels[-1:]
    return labels


def read_canvas_names(file_names: Sequence[str], roster: Mapping[str, str]) -> dict[str, Label]:
    """`roster` has each student's name by their Canvas id, if there is one."""
    options = {name: labels for name in file_names if (labels := readings(name))}
    evidence = _Evidence(list(options.values()), roster)
    return {name: evidence.choose(labels) for name, labels in options.items()}


class _Evidence:
    def __init__(self, options: list[list[Label]], roster: Mapping[str, str]) -> None:
        self._roster = roster
        certain = [labels[0] for labels in options if len(labels) == 1]
        self._owners = {(label.name, label.id) for label in certain}
        self._files = {"submission.zip", *(label.file for label in certain)}
        self._usual_upload = median([label.order for label in certain if label.order] or [0])
        self._ids: dict[str, set[str]] = defaultdict(set)
        for first, *others in options:
            if others:
                self._ids[first.name].add(first.id)

    def choose(self, labels: list[Label]) -> Label:
        if len(labels) == 1:
            return labels[0]
        first = labels[0]
        tests: list[Callable[[Label], bool]] = [
            lambda label: may_be(label.name, self._roster.get(label.id, "")),
            lambda label: (label.name, label.id) in self._owners,
            # Canvas numbers all uploads in one series, so one assignment's are close together.
            lambda label: self._usual_upload / 2 < label.order < self._usual_upload * 2,
            lambda label: label.file in self._files,
            # "team" with several ids is the start of several groups' names.
            lambda label: label is not first or len(self._ids[first.name]) < 3,
            lambda label: label.id in self._roster and not re.match(r"\d+_", label.file),
        ]
        for test in tests:
            labels = [label for label in labels if test(label)] or labels
            if len(labels) == 1:
                return labels[0]
        ids = " or ".join(label.id for label in labels)
        advice = "" if self._roster else " Give --roster to settle it."
        taken = f"It is taken as {labels[0].id}: if that is wrong, rename the file."
        doubt = f"By its file's name, the Canvas id is {ids}. {taken}{advice}"
        return replace(labels[0], doubt=doubt)


def only_look_alike(labels: Sequence[Label]) -> bool:
    """In ada_2026_01_work.zip or hw_1_07_ada.zip, what would be the id is everybody's."""
    owners, ids = {(label.name, label.id) for label in labels}, {label.id for label in labels}
    wholes = {
        label.file for label in labels if re.fullmatch(r"[^.]*(\.zip|\.tar\.gz|\.tgz)?", label.file)
    }
    return 2 * len(ids) <= len(owners) or (len(owners) == 1 and len(wholes) > 2)
