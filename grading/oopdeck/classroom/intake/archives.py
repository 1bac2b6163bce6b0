"""Opens a zip or a tar as a tree of entries. Nothing is extracted by its own name."""

import gzip
import io
import re
import stat
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import IO

from ...errors import GraderFault
from . import upload_limits
from .entries import ArchiveEntry, Kind, Unreadable, at_most, composed

ARCHIVE = re.compile(r"\.(zip|tgz|tar|tar( ?\(\d+\)|-\d+)?\.gz)$", re.IGNORECASE)
READ_ERRORS = (
    *(OSError, EOFError, ValueError, NotImplementedError, RecursionError),
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error),
)
MB = 1_000_000
IN_MEMORY = 8 * MB
ENCRYPTED, UTF8_NAME = 0x1, 0x800
ZIP_ENTRY_MARK, GZIP_MARK = b"PK\x01\x02", b"\x1f\x8b"


@dataclass
class Archive:
    root: ArchiveEntry = field(default_factory=ArchiveEntry)
    paths: list[str] = field(default_factory=list)
    comment: bytes = b""


def open_upload(stream: IO[bytes], stack: ExitStack) -> Archive:
    """One student's archive, within the limits. It can be read until `stack` closes."""
    return _open(_copy(stream, stack, is_limited=True), stack, is_limited=True)


def open_archive(file: IO[bytes], stack: ExitStack) -> Archive:
    """A whole class's, which may be of any size."""
    return _open(file, stack, is_limited=False)


def _open(file: IO[bytes], stack: ExitStack, is_limited: bool) -> Archive:
    """By its content, since browsers and students rename and half unpack them."""
    start = file.read(tarfile.BLOCKSIZE)
    file.seek(0)
    if start.startswith(GZIP_MARK):
        file = _copy(gzip.GzipFile(fileobj=file, mode="rb"), stack, is_limited)
    elif start[257:262] != b"ustar":
        return _zip(stack.enter_context(zipfile.ZipFile(file)))
    tar = tarfile.open(fileobj=file, mode="r:", encoding="utf-8", errors="replace")
    return _tar(stack.enter_context(tar), is_limited)


def _copy(stream: io.BufferedIOBase | IO[bytes], stack: ExitStack, is_limited: bool) -> IO[bytes]:
    """Count a zip's entries on the way, since opening one lists them all in memory."""
    copy: IO[bytes] = io.BytesIO()
    entries = 0
    while chunk := stream.read(2**20):
        entries += chunk.count(ZIP_ENTRY_MARK)
        size = copy.tell() + len(chunk)
        if is_limited:
            at_most(entries, upload_limits.ZIP_ENTRIES, "files")
            at_most(size / MB, upload_limits.UNPACKED_BYTES // MB, "MB when unpacked")
        with _using_the_temporary_folder():
            if size > IN_MEMORY and isinstance(copy, io.BytesIO):
                chunk, copy = copy.getvalue() + chunk, tempfile.TemporaryFile()
                stack.callback(_discard, copy)
            copy.write(chunk)
            copy.flush()
    copy.seek(0)
    return copy


def _discard(file: IO[bytes]) -> None:
    with suppress(OSError):  # closing tries again to write what did not fit
        file.close()


@contextmanager
def _using_the_temporary_folder() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise GraderFault(f"The temporary folder cannot be written: {error.strerror}.") from error


def _zip(file: zipfile.ZipFile) -> Archive:
    archive = Archive(comment=file.comment)
    for info in file.infolist():
        path = info.filename
        if not info.flag_bits & UTF8_NAME:
            with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
                path = path.encode("cp437").decode("utf-8")
        archive.paths.append(path := composed(path.replace("\\", "/")))
        kind: Kind = "link" if stat.S_ISLNK(info.external_attr >> 16) else "file"
        archive.root.add(path, kind, info.file_size, partial(_open_zipped, file, info, path))
    return archive


def _open_zipped(file: zipfile.ZipFile, info: zipfile.ZipInfo, path: str) -> IO[bytes]:
    name = path.rpartition("/")[2]
    if info.flag_bits & ENCRYPTED:
        raise Unreadable(f"{name} is locked with a password.")
    # Python puts no bound on what the other methods unpack in one step.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable(f"{name} is compressed in an unusual way. Use a plain zip.")
    return file.open(info)


def _tar(file: tarfile.TarFile, is_limited: bool) -> Archive:
    archive = Archive()
    for info in file:
        path = composed(f"{info.name}/" if info.isdir() else info.name)
        archive.paths.append(path)
        if is_limited:
            at_most(len(archive.paths), upload_limits.ZIP_ENTRIES, "files")
        kind: Kind = "file" if info.isfile() else "special"
        if info.issym() or info.islnk():
            kind = "link"
        archive.root.add(path, kind, max(0, info.size), partial(_open_tarred, file, info))
    return archive


def _open_tarred(file: tarfile.TarFile, info: tarfile.TarInfo) -> IO[bytes]:
    stream = file.extractfile(info)
    assert stream
    return stream
