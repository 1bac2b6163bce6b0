"""What every export holds, and how it is written."""

import io
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import version
from pathlib import Path

from ..classroom.marks import Marks
from ..classroom.running.tool_files import OVERLAY, tool_files
from ..course import Course, Stage, load_course
from ..course.catalogue import PACKAGE
from ..course.overlay import stage_named_in
from ..course.public_files import public_files, without_unused_helpers
from ..errors import OopdeckError

SCRIPTS = Path(__file__).with_name("scripts")
MARKS_FILE = "marks.toml"
COURSE = "oopdeck/_course/"


def script(name: str) -> bytes:
    """With Unix line ends, even from a checkout on Windows."""
    return (SCRIPTS / name).read_bytes().replace(b"\r\n", b"\n")


def grader_files(course: Course, marks: Marks) -> dict[str, bytes]:
    """The tool, with only the stages that count and those that they build on."""
    # Grading needs none of the libraries that draw the terminal and the pages.
    next_major = int(version("pytest").partition(".")[0]) + 1
    requirements = (
        f'pytest>=8.4,<{next_major}\ncharset-normalizer\ntomli>=2; python_version < "3.11"\n'
    )
    needed = course.with_foundations(marks.stages)
    others = {stage.id for stage in course.stages} - {stage.id for stage in needed}
    own = {stage.id for stage in course.own_stages}
    files = {
        f"oopdeck/{path}": file.read_bytes()
        for path, file in tool_files(course).items()
        if stage_named_in(path) not in others and not _is_of(path, own)
    }
    files |= {f"oopdeck/{OVERLAY}/{path}": data for path, data in _own_files(course, needed)}
    return without_unused_helpers(files, COURSE) | {
        MARKS_FILE: marks.as_toml().encode("utf-8"),
        "requirements.txt": requirements.encode("utf-8"),
    }


def _is_of(path: str, stage_ids: set[str]) -> bool:
    return path.startswith("_course/") and stage_named_in(path) in stage_ids


def _own_files(course: Course, stages: Sequence[Stage]) -> Iterator[tuple[str, bytes]]:
    """An instructor's stages stay in a folder of their own, where a reference can be withheld."""
    if course.overlay is None:
        return
    own = {stage.id: stage for stage in stages if stage in course.own_stages}
    kept = [stage.id for stage in own.values() if stage.has_reference]
    for path, content in public_files(course.overlay, with_reference=kept).items():
        if stage_named_in(path) in own:
            yield path, content


def bundled_course() -> Course:
    """The course of the export that this is running in, whatever the submission says of one."""
    folder = PACKAGE / OVERLAY
    return load_course(None, folder if any(folder.glob("tests/*/test_*.py")) else None)


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes. Whatever starts with #! is executable."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in files.items():
            info = zipfile.ZipInfo(path)
            info.create_system = 3  # Unix, or the mode is not read
            info.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def write_files(files: Mapping[Path, bytes], replace: bool) -> None:
    for file, content in files.items():
        if file.is_dir():
            raise OopdeckError(f"{file} is a folder. Give --out the name of a file.")
        if file.exists() and not replace and file.read_bytes() != content:
            raise OopdeckError(f"{file} is there already. Add --yes to replace it, or give --out.")
    for file, content in files.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
