"""Reads one student's uploads into memory, within limits, under the names that they gave them."""

import re
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from ...errors import GraderFault
from ...submission.find import MACHINE_FAULTS, NOT_THEIRS, PYTHON, STAGE_FOLDER, can_be_graded
from ...submission.label import read_label
from ...submission.size_limits import MAX_FILE_BYTES
from . import upload_limits
from .archives import ARCHIVE, MB, READ_ERRORS, open_upload
from .entries import ESCAPE, Entry, Unreadable, at_most

REFUSALS = {
    "link": "is a link. Links are not followed: hand in the file itself.",
    "special": "is not an ordinary file.",
    "escape": "is a path that leads outside its archive.",
}
ENVIRONMENT = {"pyvenv.cfg", "conda-meta"}
# How many levels of each. In a clone, the folders within tests/ are the course's.
LOOKED_THROUGH = {"solutions": upload_limits.FOLDER_DEPTH, "tests": 1}
LONGEST_NAME = 240  # in bytes. File systems take 255, and a copy mark may be added


@dataclass(frozen=True)
class Upload:
    name: str  # "" for a folder that is not of the student's making
    entry: Entry


@dataclass(frozen=True)
class File:
    content: bytes
    origin: str  # the archive that it came in; "" for none


@dataclass
class Unpacked:
    files: dict[PurePosixPath, File] = field(default_factory=dict)
    left_behind: list[PurePosixPath] = field(default_factory=list)
    sizes_left_behind: list[int] = field(default_factory=list)  # of the files among those
    # The code in solutions/ and tests/, which is looked through and never graded.
    apart: dict[PurePosixPath, bytes] = field(default_factory=dict)
    unseen: list[PurePosixPath] = field(default_factory=list)  # such code that could not be read
    label: dict[str, Any] = field(default_factory=dict)  # what `oopdeck submit` recorded


def unpack(uploads: Iterable[Upload]) -> Unpacked:
    """An archive becomes a folder of its name.

    Raises Unreadable if the fault is the upload's, and GraderFault if it is this machine's.
    """
    unpacker = _Unpacker()
    for upload in sorted(uploads, key=lambda upload: upload.entry.name):
        unpacker.take(upload.entry, PurePosixPath(_one_name(upload.name)), "", nesting=0)
    return unpacker.unpacked


def _one_name(name: str) -> str:
    """A name that cannot be taken for a path."""
    name = re.sub(r"[\x00-\x1f/\\]|^\.\.?$", "_", name)
    return name if len(name.encode()) <= LONGEST_NAME else f"{name[:30]}~{name[-29:]}"


class _Unpacker:
    def __init__(self) -> None:
        self.unpacked = Unpacked()
        self._kinds: dict[PurePosixPath, str] = {}
        self._entries = self._bytes = self._copies = self._notebook_bytes = 0
        self._python_files = self._python_bytes = self._data_files = self._data_bytes = 0
        self._apart_entries = self._apart_bytes = 0

    def take(self, entry: Entry, path: PurePosixPath, origin: str, nesting: int) -> None:
        shown = path.as_posix() if path.parts and entry.kind != "escape" else entry.name[:200]
        if entry.kind in REFUSALS:
            raise Unreadable(f"{shown} {REFUSALS[entry.kind]}")
        self._entries += 1
        self._bytes += entry.size
        at_most(self._entries, upload_limits.ZIP_ENTRIES, "files")
        at_most(self._bytes / MB, upload_limits.UNPACKED_BYTES // MB, "MB when unpacked")
        at_most(len(path.parts), upload_limits.FOLDER_DEPTH, "levels of folders")
        try:
            if entry.kind == "folder":
                self._take_folder(entry, path, origin, nesting)
            elif ARCHIVE.search(path.name) and not _is_data(entry, path):
                self._take_archive(entry, path, nesting + 1)
            else:
                self._take_file(entry, path, origin)
        except READ_ERRORS as error:
            reason = getattr(error, "strerror", None) or "it is damaged or incomplete"
            is_ours = getattr(error, "errno", None) in MACHINE_FAULTS
            fault = GraderFault if is_ours else Unreadable
            raise fault(f"{shown} cannot be read: {reason}.") from error

    def _take_folder(self, folder: Entry, path: PurePosixPath, origin: str, nesting: int) -> None:
        children = folder.children()
        names = {child.name for child in children}
        is_environment = bool(names & ENVIRONMENT)
        if is_environment:  # `python -m venv .` makes one of the workspace itself
            children = [c for c in children if c.name == "stages"]
        if self._kinds.setdefault(path, "folder") != "folder":
            path = self._free(path, "folder")
        # The stages come first, so that their data is not what a limit leaves behind.
        for child in sorted(
            children, key=lambda child: (not STAGE_FOLDER.match(child.name), child.name)
        ):
            if child.kind == "escape" or not (child.name[:1] == "." or child.name in NOT_THEIRS):
                self.take(child, path / _one_name(child.name), origin, nesting)
            elif child.name[:1] not in "._":
                self.unpacked.left_behind.append(path / _one_name(child.name))
                if child.name in LOOKED_THROUGH:
                    self._look_through(child, path / child.name, LOOKED_THROUGH[child.name])

    def _look_through(self, entry: Entry, path: PurePosixPath, levels: int) -> None:
        """It has limits of its own, so nothing in it can cost the student their other files."""
        self._apart_entries += 1
        try:
            at_most(self._apart_entries, upload_limits.ZIP_ENTRIES, "files")
            if entry.kind == "folder" and levels:
                children = sorted(entry.children(), key=lambda child: child.name)
                if not ENVIRONMENT.intersection(child.name for child in children):
                    for child in (child for child in children if child.name[:1] not in "._"):
                        self._look_through(child, path / _one_name(child.name), levels - 1)
            elif entry.kind == "file" and ARCHIVE.search(path.name):
                self.unpacked.unseen.append(path)
            elif entry.kind == "file" and can_be_graded(path.relative_to(path.parent)):
                self._apart_bytes += entry.size
                at_most(self._apart_bytes, upload_limits.PYTHON_BYTES, "bytes")
                with entry.open() as stream:
                    self.unpacked.apart[path] = stream.read(entry.size + 1)
        except (Unreadable, *READ_ERRORS) as error:
            if getattr(error, "errno", None) in MACHINE_FAULTS:
                raise
            self.unpacked.unseen.append(path)

    def _take_archive(self, entry: Entry, path: PurePosixPath, nesting: int) -> None:
        at_most(nesting, upload_limits.ZIP_NESTING, "levels of zips inside zips")
        with entry.open() as stream, ExitStack() as stack:
            archive = open_upload(stream, stack)
            for name in filter(ESCAPE.search, archive.paths):  # even in a folder that stays shut
                raise Unreadable(f"{name[:200]} {REFUSALS['escape']}")
            self.unpacked.label = read_label(archive.comment) or self.unpacked.label
            # It keeps its extension, so that it is never taken for a stage's folder or a cache.
            path = self._free(path, "folder")
            self._take_folder(archive.root, path, path.as_posix(), nesting)

    def _take_file(self, entry: Entry, path: PurePosixPath, origin: str) -> None:
        size = entry.size + 1
        if PYTHON.search(path.name):
            self._python_files += 1
            self._python_bytes += entry.size
            at_most(self._python_files, upload_limits.PYTHON_FILES, "Python files")
            at_most(self._python_bytes / MB, upload_limits.PYTHON_BYTES // MB, "MB of Python")
            size = MAX_FILE_BYTES + 1  # enough for the grader to say that it is too long
        elif not self._has_room(path, entry.size):
            self.unpacked.left_behind.append(path)
            self.unpacked.sizes_left_behind.append(entry.size)
            return
        with entry.open() as stream:
            content = stream.read(min(size, entry.size + 1))
        if path in self.unpacked.files:
            origin = f"{origin}/again"
        self.unpacked.files[self._free(path, "file")] = File(content, origin)

    def _has_room(self, path: PurePosixPath, size: int) -> bool:
        if (
            path.suffix.lower() == ".ipynb"
            and self._notebook_bytes + size <= upload_limits.NOTEBOOK_BYTES
        ):
            self._notebook_bytes += max(
                size, upload_limits.NOTEBOOK_BYTES // upload_limits.DATA_FILES
            )
            return True
        if (
            self._data_files >= upload_limits.DATA_FILES
            or self._data_bytes + size > upload_limits.DATA_BYTES
        ):
            return False
        self._data_files += 1
        self._data_bytes += size
        return True

    def _free(self, wanted: PurePosixPath, kind: str) -> PurePosixPath:
        """The path, with a copy mark if it is taken."""
        path = wanted
        while path in self._kinds:
            self._copies += 1
            path = wanted.with_stem(f"{wanted.stem} ({self._copies})")
        self._kinds[path] = kind
        return path


def _is_data(entry: Entry, path: PurePosixPath) -> bool:
    """An archive among the stages that holds no code is a file that their code may open."""
    if "stages" not in path.parts or entry.size > upload_limits.DATA_BYTES:
        return False
    try:
        with entry.open() as stream, ExitStack() as stack:
            return not any(map(PYTHON.search, open_upload(stream, stack).paths))
    except (Unreadable, *READ_ERRORS):
        return True
