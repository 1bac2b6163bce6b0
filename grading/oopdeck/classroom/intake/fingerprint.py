"""A short code for a student's work, the same however often it is downloaded or zipped again."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from . import upload_limits
from .archives import ARCHIVE
from .entries import Entry
from .hand_in import original_name, visible
from .unpack import Unpacked, Upload, unpack

NO_WORK = "none"


def fingerprint(uploads: Sequence[Upload]) -> str:
    with suppress(Exception):  # grading meets the same fault, and reports it
        return fingerprint_of(unpack(uploads))
    files = (file for upload in uploads for file in _files(upload.entry))
    return _code(map(_start_of, islice(files, upload_limits.PYTHON_FILES)))


def fingerprint_of(unpacked: Unpacked) -> str:
    contents = {path: file.content for path, file in unpacked.files.items()} | unpacked.apart
    parts = [str(size) for size in unpacked.sizes_left_behind]
    for path, content in contents.items():
        folders = [name for name in path.parts[-3:-1] if not ARCHIVE.search(name)]
        parts.append(f"{folders} {original_name(path.name)} {hashlib.sha256(content).hexdigest()}")
    return _code(parts)


def _code(parts: Iterable[str]) -> str:
    """It starts with a letter, so that no spreadsheet takes it for a number."""
    return "w" + hashlib.sha256(ascii(sorted(parts)).encode("ascii")).hexdigest()[:8]


def _files(entry: Entry, levels: int = upload_limits.FOLDER_DEPTH) -> Iterator[Entry]:
    if entry.kind != "folder":
        yield entry
    elif levels:
        with suppress(OSError):
            for child in sorted(visible(entry), key=lambda child: child.name):
                yield from _files(child, levels - 1)


def _start_of(file: Entry) -> str:
    """Of a file that may be damaged, or of any size."""
    start = b""
    if file.kind == "file":
        with suppress(Exception), file.open() as stream:
            start = stream.read(2**20)
    return f"{file.size} {hashlib.sha256(start).hexdigest()}"
