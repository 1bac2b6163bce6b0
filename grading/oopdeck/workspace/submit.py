"""`oopdeck submit`: a zip of the student's own Python, and the grade of that very zip."""

import io
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from ..course import Course
from ..errors import OopdeckError
from ..grader import Grader
from ..result import Result
from ..submission.find import python_files
from .contents import fingerprint, workspace_files
from .locate import as_seen_from_here, require_code
from .safe_files import replace_file

DEFAULT_NAME = "submission.zip"
FORMAT = 1
# The zip's comment. A file would be one more thing in it that is not the student's work.
SIGNATURE = b"oopdeck submission, format "


@dataclass(frozen=True)
class Receipt:
    file: Path
    left_out: list[str]  # the student's other files, which they might think were handed in
    result: Result


def submit(course: Course, workspace: Path, out: Path | None = None) -> Receipt:
    code = require_code(workspace)
    file = out or workspace
    file = file / DEFAULT_NAME if file.is_dir() else file
    _refuse_to_overwrite(file)
    supplied = workspace_files(course)
    packed = [f"stages/{path}" for path in python_files(code) if _is_work(code, path, supplied)]
    if not packed:
        raise OopdeckError(
            f"There is no Python of yours in {code}, so there is nothing to hand in. "
            "Put your files back, or run `oopdeck update` for the starting files."
        )
    with Grader(course) as grader, tempfile.TemporaryDirectory() as unpacked:
        replace_file(file, _zipped(workspace, packed))
        with zipfile.ZipFile(file) as archive:
            archive.extractall(unpacked)
        result = grader.grade(Path(unpacked), label=as_seen_from_here(code))
    return Receipt(file, _left_out(course, workspace, {*supplied, *packed}), result)


def _is_work(code: Path, path: PurePosixPath, supplied: dict[str, bytes]) -> bool:
    file = code / path
    if "given" in path.parts or path.name == "play.py" or not file.is_file():
        return False
    if not str(path).isprintable():  # a zip cannot hold every name that a disk can
        return False
    original = supplied.get(f"stages/{path}") if path.name == "__init__.py" else None
    return original is None or fingerprint(file.read_bytes()) != fingerprint(original)


def _zipped(workspace: Path, paths: list[str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.comment = SIGNATURE + str(FORMAT).encode()
        for path in sorted(paths):
            archive.write(workspace / path, path)
    return buffer.getvalue()


def _refuse_to_overwrite(file: Path) -> None:
    """An earlier submission may be replaced, and nothing else that has content."""
    if not file.exists() or (file.is_file() and file.stat().st_size == 0):
        return
    if file.is_file() and zipfile.is_zipfile(file):
        try:
            with zipfile.ZipFile(file) as archive:
                if archive.comment.startswith(SIGNATURE):
                    return
        except zipfile.BadZipFile:
            pass
    raise OopdeckError(
        f"{file} exists and is not a zip that `oopdeck submit` made, so it was left alone. "
        "Choose another name: oopdeck submit --out my-work.zip"
    )


def _left_out(course: Course, workspace: Path, known: set[str]) -> list[str]:
    paths = (
        f"stages/{stage.id}/{file.name}"
        for stage in course.stages
        for file in sorted((workspace / "stages" / stage.id).glob("*"))
        if not file.is_dir() and not file.name.startswith(".")
    )
    return [path for path in paths if path not in known]
