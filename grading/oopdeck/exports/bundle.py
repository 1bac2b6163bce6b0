"""What every export holds, and how it is written."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path

from ..classroom.marks import Marks
from ..classroom.running.tool_files import OVERLAY, tool_files
from ..course import Course, load_course
from ..course.catalogue import PACKAGE
from ..course.overlay import PRIVATE, stage_named_in
from ..errors import OopdeckError

SCRIPTS = Path(__file__).with_name("scripts")
MARKS_FILE = "marks.toml"
SUITES = "oopdeck/_course/tests/graded/"
ALWAYS = ("__init__", "diagnoses")  # of what is in there


def script(name: str) -> bytes:
    """With Unix line ends, even from a checkout on Windows."""
    return (SCRIPTS / name).read_bytes().replace(b"\r\n", b"\n")


def grader_files(course: Course, marks: Marks) -> dict[str, bytes]:
    """The tool, with only the stages that count and those that they build on."""
    # Grading needs none of the libraries that draw the terminal and the pages.
    next_major = int(version("pytest").partition(".")[0]) + 1
    requirements = f'pytest>=8.4,<{next_major}\ntomli>=2; python_version < "3.11"\n'
    needed = course.with_foundations(marks.stages)
    others = {stage.id for stage in course.stages} - {stage.id for stage in needed}
    files = {
        f"oopdeck/{path}": file.read_bytes()
        for path, file in tool_files(course).items()
        if stage_named_in(path) not in others
    }
    return _without_unused_tools(files) | {
        MARKS_FILE: marks.as_toml().encode("utf-8"),
        "requirements.txt": requirements.encode("utf-8"),
    }


def _without_unused_tools(files: dict[str, bytes]) -> dict[str, bytes]:
    """What the other stages' suites import may give their answers away, so that goes too."""
    tools: dict[str, list[str]] = defaultdict(list)
    users = []
    for path in files:
        name = path.removeprefix(SUITES).partition("/")[0].removesuffix(".py")
        if path.startswith(SUITES) and not stage_named_in(path) and name not in ALWAYS:
            tools[name].append(path)
        elif path.startswith((SUITES, f"oopdeck/{OVERLAY}/")):
            users.append(path)
    while users:
        text = files[users.pop()]
        for name in [name for name in tools if name.encode() in text]:
            users += tools.pop(name)
    unused = {path for paths in tools.values() for path in paths}
    return {path: content for path, content in files.items() if path not in unused}


def bundled_course() -> Course:
    """The course of the export that this is running in, whatever the submission says of one."""
    suites = (PACKAGE / OVERLAY / PRIVATE).glob("test_*.py")
    return load_course(None, PACKAGE / OVERLAY if any(suites) else None)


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
