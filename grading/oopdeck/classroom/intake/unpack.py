"""Reads one student's uploads into memory, within limits. Nothing is extracted by its own name."""

import re
import tempfile
import zipfile
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import IO

from ...submission.find import NOT_THEIRS
from ...submission.limits import MAX_FILE_BYTES
from . import limits
from .entries import Entry, Unreadable, ZipEntry, refuse_escapes

READ_ERRORS = (OSError, EOFError, ValueError, NotImplementedError, zipfile.BadZipFile, zlib.error)
REFUSALS = {
    "link": "is a link. Links are not followed: hand in the file itself.",
    "special": "is not an ordinary file.",
    "escape": "is a path that leads outside its zip.",
}
MB = 1_000_000
ZIP_ENTRY_MARK = b"PK\x01\x02"
PYTHON = re.compile(r"\.py(.*\.txt)?$", re.IGNORECASE)


@dataclass(frozen=True)
class Upload:
    name: str  # "" for a folder that is not of the student's making
    entry: Entry


@dataclass(frozen=True)
class File:
    content: bytes
    origin: str  # the zip that it came in; "" for none


@dataclass
class Unpacked:
    files: dict[PurePosixPath, File] = field(default_factory=dict)
    left_behind: list[PurePosixPath] = field(default_factory=list)


def unpack(uploads: Iterable[Upload]) -> Unpacked:
    """A zip becomes a folder of its name. Raises Unreadable."""
    unpacker = _Unpacker()
    for upload in sorted(uploads, key=lambda upload: upload.entry.name):
        unpacker.take(upload.entry, PurePosixPath(_safe(upload.name)), "", nesting=0)
    return unpacker.unpacked


def _safe(name: str) -> str:
    """A name that every system can store, and none takes for a path or a device."""
    name = re.sub(r'[\x00-\x1f<>:"/\\|?*]|[. ]$', "_", name)
    name = re.sub(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", r"\1_", name)
    return name if len(name) <= 60 else f"{name[:30]}~{name[-29:]}"


class _Unpacker:
    def __init__(self) -> None:
        self.unpacked = Unpacked()
        self._kinds: dict[str, str] = {}  # by lower-case path, as macOS and Windows see it
        self._entries = self._bytes = self._copies = 0
        self._python_files = self._python_bytes = self._data_files = self._data_bytes = 0

    def take(self, entry: Entry, path: PurePosixPath, origin: str, nesting: int) -> None:
        shown = path.as_posix() if path.parts and entry.kind != "escape" else entry.name[:200]
        if entry.kind in REFUSALS:
            raise Unreadable(f"{shown} {REFUSALS[entry.kind]}")
        self._entries += 1
        self._bytes += entry.size
        _at_most(self._entries, limits.ZIP_ENTRIES, "files")
        _at_most(self._bytes / MB, limits.UNPACKED_BYTES // MB, "MB when unpacked")
        _at_most(len(path.parts), limits.FOLDER_DEPTH, "levels of folders")
        try:
            if entry.kind == "folder":
                self._take_folder(entry, path, origin, nesting)
            elif path.suffix.lower() == ".zip":
                self._take_zip(entry, path, nesting + 1)
            else:
                self._take_file(entry, path, origin)
        except READ_ERRORS as error:
            reason = getattr(error, "strerror", None) or "it is damaged or incomplete"
            raise Unreadable(f"{shown} cannot be read: {reason}.") from error

    def _take_folder(self, folder: Entry, path: PurePosixPath, origin: str, nesting: int) -> None:
        children = folder.children()
        names = {child.name for child in children}
        is_environment = bool(names & {"pyvenv.cfg", "conda-meta"})
        if is_environment:  # `python -m venv .` makes one of the workspace itself
            children = [c for c in children if c.name == "stages"]
        if self._kinds.setdefault(path.as_posix().lower(), "folder") != "folder":
            path = self._free(path, "folder")
        # In reverse, so that card.py keeps its name where there is a Card.py too.
        for child in sorted(children, key=lambda child: child.name, reverse=True):
            if child.kind == "escape" or not (child.name[:1] == "." or child.name in NOT_THEIRS):
                self.take(child, path / _safe(child.name), origin, nesting)
            elif child.name[:1] not in "._":
                self.unpacked.left_behind.append(path / _safe(child.name))

    def _take_zip(self, entry: Entry, path: PurePosixPath, nesting: int) -> None:
        _at_most(nesting, limits.ZIP_NESTING, "levels of zips inside zips")
        with entry.open() as stream, tempfile.TemporaryFile() as copy:
            _copy_zip(stream, copy)
            with zipfile.ZipFile(copy) as archive:
                refuse_escapes(archive)
                # It keeps ".zip", so that it is never taken for a stage's folder or a cache.
                path = self._free(path, "folder")
                self._take_folder(ZipEntry.root(archive), path, path.as_posix(), nesting)

    def _take_file(self, entry: Entry, path: PurePosixPath, origin: str) -> None:
        if PYTHON.search(path.name):
            self._python_files += 1
            self._python_bytes += entry.size
            _at_most(self._python_files, limits.PYTHON_FILES, "Python files")
            _at_most(self._python_bytes / MB, limits.PYTHON_BYTES // MB, "MB of Python")
            size = MAX_FILE_BYTES + 1  # enough for the grader to say that it is too long
        elif (
            self._data_files < limits.DATA_FILES
            and self._data_bytes + entry.size <= limits.DATA_BYTES
        ):
            self._data_files += 1
            self._data_bytes += entry.size
            size = entry.size + 1
        else:
            self.unpacked.left_behind.append(path)
            return
        with entry.open() as stream:
            content = stream.read(size)
        if path in self.unpacked.files:
            origin = f"{origin}/again"
        self.unpacked.files[self._free(path, "file")] = File(content, origin)

    def _free(self, wanted: PurePosixPath, kind: str) -> PurePosixPath:
        """The path, with a copy mark if it is taken."""
        path = wanted
        while path.as_posix().lower() in self._kinds:
            self._copies += 1
            path = wanted.with_stem(f"{wanted.stem} ({self._copies})")
        self._kinds[path.as_posix().lower()] = kind
        return path


def _copy_zip(stream: IO[bytes], copy: IO[bytes]) -> None:
    """Count its entries on the way, since opening a zip lists them all in memory."""
    entries = 0
    while chunk := stream.read(2**20):
        entries += chunk.count(ZIP_ENTRY_MARK)
        _at_most(entries, limits.ZIP_ENTRIES, "files")
        copy.write(chunk)


def _at_most(amount: float, limit: int, of_what: str) -> None:
    if amount > limit:
        raise Unreadable(f"It is over the limit of {limit:,} {of_what}.")
