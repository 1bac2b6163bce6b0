"""An instructor's own folder, and how it is laid over the installed course."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import OopdeckError
from .decoding import read_text
from .rubric import Stage, read_rubric
from .toml_file import read_toml

MARKS_FILE = "marks.toml"
COPY_FILE = ".oopdeck/course.zip"  # in a workspace that was made with --course
SETTINGS_FILE = "course.toml"
PRIVATE = "tests/private"
NAME_FILE = ".course-name"  # only in a copy, whose folder is not called what the original was
LAYOUT = f"""\
A course folder holds any of these:
  {SETTINGS_FILE}                      which of the built-in stages the course has
  {MARKS_FILE}                       assignments, points and the late policy
  {PRIVATE}/test_s1_name.py    private checks, in a file named after their stage's folder
  grading/rubrics/s20_name.toml    an extra stage, with its files in solutions/s20_name/,
                                   tests/graded/test_s20_name.py and stages/s20_name/README.md"""


@dataclass(frozen=True)
class Overlay:
    folder: Path
    name: str
    built_in_stages: tuple[int, ...] | None = None  # the numbers of those it keeps; None for all

    @property
    def is_copy(self) -> bool:
        """Whether this is the students' copy, and not the instructor's folder."""
        return (self.folder / NAME_FILE).is_file()

    @property
    def marks_file(self) -> Path | None:
        file = self.folder / MARKS_FILE
        return file if file.is_file() else None

    def stages(self) -> list[Stage]:
        """The folder's own. A copy holds a reference only if it was given out."""
        rubrics = files_under(self.folder, "grading/rubrics", "*.toml").values()
        return [read_rubric(file, "shown" if self.is_copy else "withheld") for file in rubrics]

    def private_files(self) -> dict[str, Path]:
        return files_under(self.folder, PRIVATE)


def files_under(home: Path, folder: str, pattern: str = "*") -> dict[str, Path]:
    """By their paths from `home`, less hidden files and Python's caches."""
    found = ((file.relative_to(home), file) for file in sorted((home / folder).rglob(pattern)))
    return {
        path.as_posix(): file
        for path, file in found
        if file.is_file() and not any(map(_is_clutter, path.parts))
    }


def read_overlay(folder: Path) -> Overlay:
    if not folder.is_dir():
        fault = "is not a folder" if folder.exists() else "does not exist"
        raise OopdeckError(f"The course {folder} {fault}. {LAYOUT}")
    overlay = Overlay(folder, folder.name, _built_in_stages(folder / SETTINGS_FILE))
    if overlay.is_copy:
        return replace(overlay, name=read_text(folder / NAME_FILE))
    has_settings = overlay.built_in_stages is not None
    if not (has_settings or overlay.marks_file or overlay.private_files() or overlay.stages()):
        raise OopdeckError(f"{folder} adds nothing to the course. {LAYOUT}")
    return overlay


def _built_in_stages(file: Path) -> tuple[int, ...] | None:
    if not file.is_file():
        return None
    settings = read_toml(file)
    settings.require_format(1)
    settings.allow_only(["format", "built_in_stages"])
    if "built_in_stages" not in settings.values:
        return None
    numbers = settings.values["built_in_stages"]
    if type(numbers) is not list or any(type(number) is not int for number in numbers):
        raise settings.error("built_in_stages", "must be a list of numbers, such as [1, 2] or []")
    return tuple(numbers)


def lay_over(installed: Sequence[Stage], overlay: Overlay) -> list[Stage]:
    """The installed stages that stay, and then the folder's."""
    own = overlay.stages()
    chosen = _chosen(installed, own, overlay)
    stages = {stage.id: stage for stage in (*_staying(chosen, own), *own)}
    if not stages:
        raise OopdeckError(f"{overlay.folder} has no stage at all. Make one with `oopdeck new`.")
    for stage in sorted(own, key=lambda stage: stage.number, reverse=True):  # the newest is blamed
        _require_whole(stage, [other for other in stages.values() if other is not stage])
    private = {overlay.folder / PRIVATE / stage.suite.name: stage for stage in stages.values()}
    _refuse_what_would_be_ignored(overlay, own, {*private, *(stage.suite for stage in own)})
    return [
        replace(stage, private_suite=file if file.is_file() else None)
        for file, stage in private.items()
    ]


def _chosen(installed: Sequence[Stage], own: Sequence[Stage], overlay: Overlay) -> list[Stage]:
    """The installed stages that the course asks for, and those that any of its stages builds on."""
    if overlay.built_in_stages is None:
        return list(installed)
    if unknown := set(overlay.built_in_stages) - {stage.number for stage in installed}:
        file = overlay.folder / SETTINGS_FILE
        raise OopdeckError(f"{file}: built_in_stages: there is no built-in stage {min(unknown)}")
    needed = {name for stage in own for name in stage.builds_on}
    chosen = []
    for stage in sorted(installed, key=lambda stage: stage.number, reverse=True):
        if stage.number in overlay.built_in_stages or stage.id in needed:
            chosen.append(stage)
            needed.update(stage.builds_on)
    return chosen


def _staying(installed: Sequence[Stage], own: Sequence[Stage]) -> Iterator[Stage]:
    """A stage gives way to one of its id. An optional one also gives way to any that it clashes
    with, so that a release with more stages cannot break a course that is being taught."""
    replaced, dropped = {stage.id for stage in own}, set[str]()
    for stage in sorted(installed, key=lambda stage: stage.number):
        if stage.id in replaced:
            continue
        clashes = any(s.number == stage.number or set(s.files) & set(stage.files) for s in own)
        if stage.optional and (clashes or dropped.intersection(stage.builds_on)):
            dropped.add(stage.id)
        else:
            yield stage


def stage_named_in(path: str) -> str | None:
    """The stage that a course's file is of: it is in a folder of that name, or named after it."""
    found = re.search(r"/(?:test_)?(s\d+_[a-z0-9_]+)[./]", path)
    return found[1] if found else None


def _require_whole(stage: Stage, others: Sequence[Stage]) -> None:
    needed = [stage.suite]
    if stage.has_reference:
        needed += [stage.solution / name for name in stage.files]
    for file in needed:
        if not file.is_file():
            raise OopdeckError(f"{stage.rubric}: this stage needs {file}, which is missing.")
    for other in others:
        if shared := set(stage.files) & set(other.files):
            raise OopdeckError(
                f"{stage.rubric}: files: {other.id} has a {min(shared)} too. Give yours another "
                "name, so that a file handed in by itself can belong to only one stage."
            )


def _refuse_what_would_be_ignored(overlay: Overlay, own: Sequence[Stage], used: set[Path]) -> None:
    """A check that is never run would give grades that the instructor did not mean."""
    for file in _suites(overlay.folder):
        if file not in used:
            raise OopdeckError(
                f"{file} would never be run: its folder or its name is not that of a stage's "
                f"checks. {LAYOUT}"
            )
    for folder in (overlay.folder / "tests" / "graded").glob("s[0-9]*_*"):
        if folder.is_dir() and folder not in (stage.test_folder for stage in own):
            raise OopdeckError(f"{folder} is of no stage that this folder has a rubric for.")
    for path, file in files_under(overlay.folder, "solutions").items():
        if path.split("/")[1] not in ("__init__.py", *(stage.id for stage in own)):
            raise OopdeckError(f"{file} is in no stage that this folder has a rubric for. {LAYOUT}")


def _suites(folder: Path) -> Iterator[Path]:
    """The files of checks where an instructor might put them, but not in students' work."""
    places = [folder, *(entry for entry in folder.iterdir() if entry.is_dir())]
    places += [Path(place) for place, _, _ in os.walk(folder / "tests")]
    for place in dict.fromkeys(places):
        if not any(map(_is_clutter, place.relative_to(folder).parts)):
            for file in sorted(place.glob("*.py")):
                if not _is_clutter(file.name) and _declares_checks(file):
                    yield file


def _declares_checks(file: Path) -> bool:
    """In the course's own way; or as ordinary tests, in a place that is kept for checks."""
    text = read_text(file) if file.is_file() else ""
    is_among_suites = file.parent.match("tests/graded") or file.parent.match(PRIVATE)
    return "\n@check" in text or (is_among_suites and bool(re.search(r"(?m)^ *def test", text)))


def _is_clutter(name: str) -> bool:
    return name == "__pycache__" or name.startswith(".")
