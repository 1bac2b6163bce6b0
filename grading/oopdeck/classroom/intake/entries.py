"""A folder and an archive, seen alike: as a tree of entries that are opened only on request."""

import os
import re
import stat
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, Literal, Protocol

from .upload_limits import FOLDER_DEPTH

Kind = Literal["file", "folder", "link", "special", "escape"]
ESCAPE = re.compile(r"^/(?=.)|^[A-Za-z]:/|(^|/)\.\.(?=/|$)")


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
        self.name = composed(os.fsencode(path.name).decode("utf-8", "replace"))
        self.kind: Kind = "link" if is_link else kinds.get(stat.S_IFMT(status.st_mode), "special")
        self.size = status.st_size

    def children(self) -> "list[DiskEntry]":
        return [DiskEntry(path) for path in self.path.iterdir()]

    def open(self) -> IO[bytes]:
        return self.path.open("rb")


class ArchiveEntry:
    __slots__ = ("_files", "_folders", "_opener", "kind", "name", "size")

    def __init__(
        self,
        name: str = "",
        kind: Kind = "folder",
        size: int = 0,
        opener: Callable[[], IO[bytes]] | None = None,
    ) -> None:
        self.name = name
        self.kind = kind
        self.size = size
        self._opener = opener
        self._folders: dict[str, ArchiveEntry] = {}
        self._files: list[ArchiveEntry] = []  # an archive can hold one name twice

    def add(self, path: str, kind: Kind, size: int, opener: Callable[[], IO[bytes]]) -> None:
        """A folder's path ends with a slash."""
        *folders, last = path.split("/", FOLDER_DEPTH + 2)
        if escape := ESCAPE.search(path):
            folders, last, kind = folders[: path.count("/", 0, escape.end() - 1)], path, "escape"
        parent = self
        for folder in folders:
            if folder not in ("", "."):
                if folder not in parent._folders:
                    parent._folders[folder] = ArchiveEntry(folder)
                parent = parent._folders[folder]
        if last:
            parent._files.append(ArchiveEntry(last, kind, size, opener))

    def children(self) -> "list[ArchiveEntry]":
        return [*self._folders.values(), *self._files]

    def open(self) -> IO[bytes]:
        assert self._opener
        return self._opener()


def composed(name: str) -> str:
    """macOS stores an accent apart from its letter."""
    return unicodedata.normalize("NFC", name)


def at_most(amount: float, limit: int, of_what: str) -> None:
    if amount > limit:
        raise Unreadable(f"It is over the limit of {limit:,} {of_what}.")
