"""The Python that the site runs, as zips: this package with the course, and its libraries."""

import io
import re
import zipfile
from collections.abc import Iterable, Mapping
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from ..course import Course
from ..course.catalogue import PACKAGE
from ..course.overlay import COPY_FILE, files_under
from ..course.workspace_copy import packed_copy
from .browser.folder import WORKSPACE

NEEDS_A_COMPUTER = {"_course", "authoring", "cli", "exports", "runner"}
FOR_TEACHERS = ("site/teachers", "classroom/matching", "classroom/output", "classroom/sample")
COURSE_FILES = {
    "grading/rubrics": "*.toml",
    "solutions": "*",
    "stages": "README.md",
    "tests/graded": "*",
}
# pytest runs the tests that students write, rich lays out a result in a lesson, and
# charset-normalizer reads a zip's files. Each is imported only by what needs it.
LIBRARIES = {
    "pytest": ("pytest", "_pytest", "py"),
    "pluggy": ("pluggy",),
    "iniconfig": ("iniconfig",),
    "pygments": ("pygments",),
    "rich": ("rich",),
    "charset-normalizer": ("charset_normalizer",),
}
UNUSED_PYGMENTS = re.compile(
    r"pygments/(lexers|formatters)/"
    r"(?!(__init__|_mapping|python|diff|special|terminal|terminal256|html)\.py)"
)


def course_package(course: Course) -> bytes:
    """oopdeck, laid out as it is installed; and the public part of an instructor's course."""
    files = {
        path: file
        for path, file in _modules("oopdeck", PACKAGE).items()
        if path.split("/")[1] not in NEEDS_A_COMPUTER
        and not path.removeprefix("oopdeck/").startswith(FOR_TEACHERS)
    }
    for folder, pattern in COURSE_FILES.items():
        found = files_under(course.root, folder, pattern)
        files |= {f"oopdeck/_course/{path}": file for path, file in found.items()}
    contents = {path: file.read_bytes() for path, file in files.items()}
    if course.overlay:
        contents[f"{WORKSPACE}/{COPY_FILE}"] = packed_copy(course.overlay)
    return zipped(contents)


def libraries() -> bytes:
    files = library_files(LIBRARIES)
    used = {
        path: file.read_bytes() for path, file in files.items() if not UNUSED_PYGMENTS.match(path)
    }
    return zipped(used)


def library_files(wanted: Mapping[str, tuple[str, ...]]) -> dict[str, Path]:
    """As they are installed here."""
    files: dict[str, Path] = {}
    for modules in wanted.values():
        for module in modules:
            spec = find_spec(module)
            origin = Path(spec.origin) if spec and spec.origin else None
            if origin and origin.name == "__init__.py":
                files |= _modules(module, origin.parent)
            elif origin:
                files[origin.name] = origin
    return files


def licences(others: Iterable[str]) -> bytes:
    """Our own, and the libraries'."""
    texts = []
    for installed in map(distribution, ["oopdeck", *LIBRARIES, *others]):
        texts.append(f"==== {installed.name} {installed.version}")
        files = installed.files or ()
        texts += [file.read_text("utf-8") for file in files if "LICEN" in file.name.upper()]
    return "\n\n".join([*texts, ""]).encode("utf-8")


def _modules(name: str, folder: Path) -> dict[str, Path]:
    return {f"{name}/{file.relative_to(folder).as_posix()}": file for file in folder.rglob("*.py")}


def zipped(files: Mapping[str, bytes]) -> bytes:
    """With no dates in it, so that a returning visitor fetches it only if it has changed."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(path), content)
    return buffer.getvalue()
