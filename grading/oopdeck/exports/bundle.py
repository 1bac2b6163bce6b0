"""What every export holds, and how it is written."""

import io
import zipfile
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path

from ..classroom.marks import Marks
from ..classroom.running.tool_files import tool_files
from ..course import Course
from ..errors import OopdeckError

SCRIPTS = Path(__file__).with_name("scripts")
MARKS_FILE = "marks.toml"


def script(name: str) -> bytes:
    """With Unix line ends, even from a checkout on Windows."""
    return (SCRIPTS / name).read_bytes().replace(b"\r\n", b"\n")


def grader_files(course: Course, marks: Marks) -> dict[str, bytes]:
    # Grading needs none of the libraries that draw the terminal and the pages.
    next_major = int(version("pytest").partition(".")[0]) + 1
    requirements = f'pytest>=8.4,<{next_major}\ntomli>=2; python_version < "3.11"\n'
    files = {f"oopdeck/{path}": file.read_bytes() for path, file in tool_files(course).items()}
    return files | {
        MARKS_FILE: marks.as_toml().encode("utf-8"),
        "requirements.txt": requirements.encode("utf-8"),
    }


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
