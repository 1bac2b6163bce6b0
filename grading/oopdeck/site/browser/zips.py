"""Reads a zip of a student's work as `oopdeck grade` would: wherever in it the stages are."""

import codecs
import tempfile
from dataclasses import replace
from pathlib import Path, PurePosixPath

from ...classroom.intake.arrange import ELSEWHERE, take_in
from ...classroom.intake.entries import DiskEntry, Unreadable
from ...classroom.intake.unpack import Upload
from ...course import Course
from ...errors import OopdeckError
from ...submission import read_submission
from ...submission.decode import decode
from ...submission.find import is_supplied
from ...submission.size_limits import MAX_FILE_BYTES
from .folder import Files


def read_zip(course: Course, content: bytes) -> tuple[Files, list[str]]:
    """The student's files, each under its proper name; and what cannot be used."""
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "work.zip")
        file.write_bytes(content)
        try:
            work = take_in(course, course.stages, [Upload(file.name, DiskEntry(file))])
        except Unreadable as error:
            raise OopdeckError(f"That zip cannot be loaded. {error}") from error
        beside = [path for path in work.files if path.startswith(f"{ELSEWHERE}/")]
        work = replace(work, files={p: c for p, c in work.files.items() if p not in beside})
        work.write(Path(scratch))
        sources = read_submission(course, Path(scratch)).sources.values()
    proper = {module for stage in course.stages for module in stage.modules}
    files: Files = {}
    used = set()
    for source in sorted(sources, key=lambda source: source.module not in proper):
        is_there = source.path in work.files and (source.text or not source.fault)
        if is_there and source.path not in used:
            proper_path = f"{source.module.replace('.', '/')}.py"
            files[proper_path if source.module in proper else source.path] = source.text
            used.add(source.path)
    left_out = [path.rpartition(".zip/")[2] for path in beside if path.endswith(".py")]
    for path in sorted(work.files.keys() - used):
        name = PurePosixPath(path)
        if not (is_supplied(name) or name.name == "README.md"):
            text = _as_text(work.files[path])
            if text is None or name.suffix == ".py":
                left_out.append(path)
            else:
                files[path] = text
    return files, left_out


def _as_text(content: bytes) -> str | None:
    """A data file can come along only if it is a short text."""
    is_utf_16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if len(content) > MAX_FILE_BYTES or (b"\0" in content and not is_utf_16):
        return None
    text = decode(content)[0]
    return None if "\0" in text or "\ufffd" in text else text
