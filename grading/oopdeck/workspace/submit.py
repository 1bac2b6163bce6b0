"""`oopdeck submit`: a zip of the student's own work, and the grade of that very zip."""

import itertools
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from ..course import Course, Stage
from ..errors import OopdeckError
from ..grader import Grader
from ..result import Result
from ..submission.find import PYTHON, list_files, locate
from ..submission.label import ZIP_STEM, Author, zip_name
from ..submission.recognise import Recogniser, read_texts
from .locate import as_seen_from_here, is_clone
from .packing import choose_files, is_edited, is_submission, zipped
from .safe_files import replace_file


@dataclass(frozen=True)
class Receipt:
    file: Path
    left_out: list[str]  # the student's other files, which they might think were handed in
    result: Result
    data: list[str] = field(default_factory=list)  # what was packed besides their Python
    warnings: list[str] = field(default_factory=list)  # of work that may not have counted


def submit(
    course: Course,
    workspace: Path,
    out: Path | None = None,
    stages: Sequence[Stage] | None = None,
    assignment: str = "",
    author: Author | None = None,
) -> Receipt:
    """All of the work is packed. Only `stages` are scored; by default, every stage."""
    contents = choose_files(course, workspace)
    file = out or workspace
    file = file / zip_name(author or Author()) if file.is_dir() else file
    _refuse_to_overwrite(file)
    with Grader(course) as grader, tempfile.TemporaryDirectory() as unpacked:
        content = zipped(course, workspace, contents, assignment, author)
        warnings = _keep_if_edited(file)
        replace_file(file, content)
        with zipfile.ZipFile(file) as archive:
            archive.extractall(unpacked)
        result = grader.grade(Path(unpacked), stages, as_seen_from_here(workspace / "stages"))
    if not out:
        warnings += _older_zips(file)
    warnings += _warnings(course, workspace, result, {*contents.code, *contents.data})
    return Receipt(file, contents.left_out, result, contents.data, list(dict.fromkeys(warnings)))


def _refuse_to_overwrite(file: Path) -> None:
    """An earlier submission may be replaced, and nothing else that has content."""
    if not file.exists() or (file.is_file() and (not file.stat().st_size or is_submission(file))):
        return
    raise OopdeckError(
        f"{file} exists and is not a zip that `oopdeck submit` made, so it was left alone. "
        "Choose another name: oopdeck submit --out my-work.zip"
    )


def _keep_if_edited(file: Path) -> list[str]:
    if not (is_submission(file) and is_edited(file)):
        return []
    names = (file.with_stem(f"{file.stem}.edited-{n}") for n in itertools.count(1))
    kept = file.rename(next(name for name in names if not name.exists()))
    return [f"You had changed {file.name}, so it is kept as {kept.name}. The new zip lacks that."]


def _older_zips(file: Path) -> list[str]:
    """A new name gives a new file, and the student could hand in the old one."""
    return [
        f"{other.name} is an older zip. Do not hand it in."
        for other in sorted(file.parent.glob(f"{ZIP_STEM}*.zip"))
        if not other.samefile(file) and ".edited-" not in other.name and is_submission(other)
    ]


def _warnings(course: Course, workspace: Path, result: Result, packed: set[str]) -> Iterator[str]:
    """What `grade` would flag, and work elsewhere in the workspace, which it would never see."""
    inside = [PurePosixPath("stages", path) for path in list_files(workspace / "stages").files]
    ours = ("stages", "grading", "web", "docs") if is_clone(workspace) else ("stages",)
    outside = [path for path in list_files(workspace).files if path.parts[0] not in ours]
    located = locate(course, [path for path in inside if PYTHON.search(path.name)])
    recogniser = Recogniser(course, located, read_texts(workspace, inside + outside))
    statuses = {task.id: task.status for stage in result.stages for task in stage.tasks}
    stages = course.select(stage.id for stage in result.stages)
    readings = recogniser.readings(stages)
    for (stage_id, name), reading in readings.items():
        doubt, proper = reading.doubt, f"stages/{stage_id}/{name}"
        stands = doubt is not None and doubt.stands(statuses)
        for path in filter(None, [reading.stand_in, doubt.path if doubt and stands else None]):
            if str(path) not in packed:
                yield (
                    f"{path} has work for {name}, but it is not in the zip and earns nothing. "
                    f"If it is the work that you mean to hand in, move the code to {proper}."
                )
                break
        else:
            if doubt and stands:
                yield f"{doubt.text} Put the code that you mean to hand in into {proper}."
    apart = [
        PurePosixPath(folder.relative_to(workspace).as_posix(), path)
        for pattern in ("solutions", "stages/solutions", "stages/*/solutions")
        for folder in workspace.glob(pattern)
        for path in list_files(folder).files
    ]
    for doubt in recogniser.overlooked(stages, read_texts(workspace, apart)):
        if doubt.stands(statuses):
            yield f"{doubt.text} If you mean to hand it in, move the code to that file."
