"""The public part of an instructor's course, as a workspace carries it to any computer.

It is a zip so that a search of the workspace does not turn up a reference that is shown.
"""

import io
import json
import zipfile
import zlib
from functools import cache
from pathlib import Path

from ..errors import OopdeckError
from .overlay import COPY_FILE, NAME_FILE, Overlay
from .public_files import public_files
from .scratch import scratch_folder

FORMAT = 2  # the first always held every reference
ORIGIN_FILE = ".oopdeck/course-origin.txt"  # which git ignores: it is true of one computer only


def packed_copy(overlay: Overlay) -> bytes:
    """The same files always give the same bytes."""
    files = public_files(overlay)
    about = {
        "format": FORMAT,
        "has_private_checks": bool(overlay.private_files()),
        "withholds": not all(stage.shows_reference for stage in overlay.stages()),
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = json.dumps(about).encode("ascii")
        for path, content in (files | {NAME_FILE: overlay.name.encode("utf-8", "replace")}).items():
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def original_of(workspace: Path) -> Path | None:
    """The folder that the workspace's course was copied from, if this computer has it."""
    try:
        folder = Path((workspace / ORIGIN_FILE).read_text(encoding="utf-8").strip("\r\n"))
        return folder if folder.is_absolute() and folder.is_dir() else None
    except (OSError, ValueError):
        return None


def unpack_copy(workspace: Path, needs_private: bool = False) -> Path:
    file = workspace / COPY_FILE
    try:
        folder, about = _unpacked(file.read_bytes())
        found, lacks_checks = int(about["format"]), about.get("has_private_checks")
    except (zipfile.BadZipFile, zlib.error, ValueError, LookupError, TypeError) as error:
        raise OopdeckError(
            f"{file} holds your instructor's course, and is damaged. Your work is not affected. "
            "Copy that file from a fresh workspace, or run this with your instructor's folder:\n"
            f'  oopdeck init "{workspace}" --course FOLDER'
        ) from error
    if found > FORMAT:
        raise OopdeckError(
            f"{file} has format {found}, and this oopdeck reads {FORMAT}. Upgrade oopdeck."
        )
    if needs_private and lacks_checks:
        raise OopdeckError(
            "This workspace's course has private checks, which no workspace holds. "
            "Name the folder that has them, with --course."
        )
    if needs_private and about.get("withholds"):
        raise OopdeckError(
            "This needs the instructor's solution, which no workspace holds. "
            "Name the folder that has it, with --course."
        )
    return folder


@cache
def _unpacked(content: bytes) -> tuple[Path, dict[str, int]]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        folder = scratch_folder()
        archive.extractall(folder)
        return folder, json.loads(archive.comment)
