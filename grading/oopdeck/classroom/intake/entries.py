"""A folder and a zip, seen alike: as a tree of entries that are opened only on request."""

import os
import re
import stat
import unicodedata
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Literal, Protocol

from .limits import FOLDER_DEPTH

Kind = Literal["file", "folder", "link", "special", "escape"]
ESCAPE = re.compile(r"^/(?=.)|^[A-Za-z]:/|(^|/)\.\.(?=/|$)")
ENCRYPTED, UTF8_NAME = 0x1, 0x800


class Unreadable(Exception):
    """One student's work cannot be taken in. The message says why."""


class Entry(Protocol):
    name: str
    kind: Kind
    size: int

    def children(self) -> "Sequence[Entry]": ...

    def open(self) -> IO[bytes]: ...


class DiskEntry:
    def __init__(self, path: Path) -> None:
        status = path.lstat()
        kinds: dict[int, Kind] = {stat.S_IFREG: "file", stat.S_IFDIR: "folder"}
        # A Windows junction is a link that calls itself a folder.
        is_link = stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) == 0xA0000003
        self.path = path
        self.name = _composed(os.fsencode(path.name).decode("utf-8", "replace"))
        self.kind: Kind = "link" if is_link else kinds.get(stat.S_IFMT(status.st_mode), "special")
        self.size = status.st_size

    def children(self) -> "list[DiskEntry]":
        return [DiskEntry(path) for path in self.path.iterdir()]

    def open(self) -> IO[bytes]:
        return self.path.open("rb")


class ZipEntry:
    __slots__ = ("_archive", "_files", "_folders", "_info", "kind", "name", "size")

    def __init__(
        self, archive: zipfile.ZipFile, name: str, kind: Kind, info: zipfile.ZipInfo | None = None
    ) -> None:
        self.name = name
        self.kind = kind
        self.size = info.file_size if info else 0
        self._archive = archive
        self._info = info
        self._folders: dict[str, ZipEntry] = {}
        self._files: list[ZipEntry] = []  # a zip can hold one name twice

    @classmethod
    def root(cls, archive: zipfile.ZipFile) -> "ZipEntry":
        root = cls(archive, "", "folder")
        for info in archive.infolist():
            root._add(info)
        return root

    def _add(self, info: zipfile.ZipInfo) -> None:
        name = _member_name(info)
        *folders, last = name.split("/", FOLDER_DEPTH + 2)
        kind: Kind = "link" if stat.S_ISLNK(info.external_attr >> 16) else "file"
        if escape := ESCAPE.search(name):
            folders, last, kind = folders[: name.count("/", 0, escape.end() - 1)], name, "escape"
        parent = self
        for folder in folders:
            if folder not in ("", "."):
                if folder not in parent._folders:
                    parent._folders[folder] = ZipEntry(self._archive, folder, "folder")
                parent = parent._folders[folder]
        if last:
            parent._files.append(ZipEntry(self._archive, last, kind, info))

    def children(self) -> "list[ZipEntry]":
        return [*self._folders.values(), *self._files]

    def open(self) -> IO[bytes]:
        assert self._info
        if self._info.flag_bits & ENCRYPTED:
            raise Unreadable(f"{self.name} is locked with a password.")
        # Python puts no bound on what the other methods unpack in one step.
        if self._info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unreadable(f"{self.name} is compressed in an unusual way. Use a plain zip.")
        return self._archive.open(self._info)


def refuse_escapes(archive: zipfile.ZipFile) -> None:
    """Wherever in the zip they are, even in a folder that would not be opened."""
    for name in filter(ESCAPE.search, map(_member_name, archive.infolist())):
        raise Unreadable(f"{name[:200]} is a path that leads outside its zip.")


def _member_name(info: zipfile.ZipInfo) -> str:
    name = info.filename
    if not info.flag_bits & UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            name = name.encode("cp437").decode("utf-8")
    return _composed(name.replace("\\", "/"))


def _composed(name: str) -> str:
    """macOS stores an accent apart from its letter."""
    return unicodedata.normalize("NFC", name)
