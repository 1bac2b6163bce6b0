"""The zip that a student hands in: their own files under stages/, each at its own path."""

import hashlib
import io
import re
import zipfile
from dataclasses import asdict, dataclass, field
from pathlib import Path, PurePosixPath

from ..course import Course
from ..course.stamp import stamp_of
from ..errors import OopdeckError
from ..submission.find import DATA_BYTES, DATA_FILES, PYTHON, is_supplied, list_files
from ..submission.label import SIGNATURE, Author, read_label, write_label
from .contents import fingerprint, workspace_files
from .locate import require_code

LITTER = re.compile(r"(?i)thumbs\.db|desktop\.ini|.*(\.pyc|\.swp|~)")


@dataclass(frozen=True)
class Contents:
    """By their paths in the workspace."""

    code: list[str] = field(default_factory=list)
    data: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def pack(
    course: Course, workspace: Path, assignment: str = "", author: Author | None = None
) -> bytes:
    return zipped(course, workspace, choose_files(course, workspace), assignment, author)


def choose_files(course: Course, workspace: Path) -> Contents:
    code, supplied = require_code(workspace), workspace_files(course)
    listing, contents, room = list_files(code), Contents(), DATA_BYTES
    for path in listing.files:
        name = f"stages/{path}"
        if not _is_theirs(code / path, path, supplied.get(name)):
            continue
        size = (code / path).stat().st_size
        if PYTHON.search(path.name):
            contents.code.append(name)
        elif size <= room and len(contents.data) < DATA_FILES:
            contents.data.append(name)
            room -= size
        else:
            contents.left_out.append(name)
    contents.left_out.extend(f"stages/{folder}/" for folder in listing.unopened)
    if not contents.code and not any(name.endswith(".ipynb") for name in contents.data):
        raise OopdeckError(
            f"There is no Python of yours in {code}, so there is nothing to hand in. "
            "Put your files back, or run `oopdeck update` for the starting files."
        )
    return contents


def _is_theirs(file: Path, path: PurePosixPath, original: bytes | None) -> bool:
    # A zip cannot hold every name that a disk can.
    if LITTER.fullmatch(path.name) or not str(path).isprintable() or not file.is_file():
        return False
    if path.name == "__init__.py" and "given" not in path.parts:
        return original is None or fingerprint(file.read_bytes()) != fingerprint(original)
    is_readme = original is not None and not PYTHON.search(path.name)
    return not (is_supplied(path) or is_readme or is_submission(file))


def is_submission(file: Path) -> bool:
    try:
        with zipfile.ZipFile(file) as archive:
            return archive.comment.startswith(SIGNATURE)
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
        return False


def is_edited(submission: Path) -> bool:
    """Whether somebody has changed the files in it since it was packed."""
    with zipfile.ZipFile(submission) as archive:
        if packed := read_label(archive.comment).get("files"):
            return bool(packed != _checksum(archive))
        return not all(name.startswith("stages/") for name in archive.namelist())


def _checksum(archive: zipfile.ZipFile) -> str:
    listing = sorted((info.filename, info.CRC) for info in archive.infolist())
    return hashlib.sha256(ascii(listing).encode("ascii")).hexdigest()[:16]


def zipped(
    course: Course, workspace: Path, contents: Contents, assignment: str, author: Author | None
) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(contents.code + contents.data):
            archive.write(workspace / path, path)
        facts = {"course": stamp_of(course), "assignment": assignment, "files": _checksum(archive)}
        archive.comment = write_label(facts | asdict(author or Author()))
    return buffer.getvalue()
