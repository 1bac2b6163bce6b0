"""All the stages, and where their files are."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from ..errors import OopdeckError
from .overlay import Overlay, files_under, lay_over, read_overlay, stage_named_in
from .rubric import Stage, Task, read_rubric

PACKAGE = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Course:
    root: Path  # laid out like a clone, also inside an installed wheel
    stages: tuple[Stage, ...]
    overlay: Overlay | None = None  # an instructor's folder, laid over the course in `root`

    def __hash__(self) -> int:
        return hash(self.root)  # courses are keys of caches, and every field would take too long

    @property
    def address(self) -> list[str]:
        """What another process needs to load this very course, with `course_at`."""
        folder = str(self.overlay.folder) if self.overlay else ""
        return [str(self.root), folder, "public" if self == self.public() else "private"]

    @property
    def homes(self) -> tuple[Path, ...]:
        """The folders that hold the course's files. The later one wins."""
        return (self.root, self.overlay.folder) if self.overlay else (self.root,)

    @property
    def marks_file(self) -> Path | None:
        """The instructor's own marks file, which names the assignments."""
        return self.overlay.marks_file if self.overlay else None

    @property
    def solutions(self) -> Path:
        """The installed reference. An instructor's stages are not in it: see `whole_reference`."""
        return self.root / "solutions"

    @property
    def suites(self) -> Path:
        return self.root / "tests" / "graded"

    @property
    def notebooks(self) -> Path:
        return self.root / "notebooks"

    @property
    def required(self) -> tuple[Stage, ...]:
        return tuple(stage for stage in self.stages if not stage.optional)

    @property
    def own_stages(self) -> tuple[Stage, ...]:
        """Those of the instructor's folder."""
        return tuple(stage for stage in self.stages if stage.home != self.root)

    @property
    def displaced(self) -> list[str]:
        """The installed stages that were left out unasked, to make way for an instructor's."""
        ids = {stage.id for stage in self.stages}
        absent = [stage for stage in load_course(self.root).stages if stage.id not in ids]
        asked_for = self.overlay.built_in_stages if self.overlay else None
        return [stage.id for stage in absent if asked_for is None or stage.number in asked_for]

    def is_warm_up(self, stage: Stage) -> bool:
        """Whether it is an optional stage that comes before all the required ones."""
        return bool(self.required) and stage.number < self.required[0].number

    def files(self, folder: str, pattern: str = "*") -> dict[str, Path]:
        """The files at any depth under `folder` of either home, by their paths from the home."""
        files = files_under(self.root, folder, pattern)
        if not self.overlay:
            return files
        staying = {None, *(stage.id for stage in self.stages if stage.home == self.root)}
        files = {path: file for path, file in files.items() if stage_named_in(path) in staying}
        if folder == "notebooks" and self.overlay.built_in_stages is not None:
            named = {name for stage in self.stages for name in stage.notebooks}
            files = {path: file for path, file in files.items() if file.name in named}
        return files | files_under(self.overlay.folder, folder, pattern)

    def public(self) -> "Course":
        """The course as students have it, with no private checks and no withheld reference."""
        stages = (
            replace(stage, private_suite=None, has_reference=stage.shows_reference)
            for stage in self.stages
        )
        return replace(self, stages=tuple(stages))

    def stage(self, name: str) -> Stage:
        """Find a stage by its number, name or id, one of its tasks, or its folder or a file."""
        if task := self.task(name):
            return next(stage for stage in self.stages if task in stage.tasks)
        if stage := self._named(name) or self._holding(name):
            return stage
        listing = "".join(f"\n  {s.number}  {s.name:<12} {s.title}" for s in self.stages)
        raise OopdeckError(f"There is no stage {name!r}. Give a number or a name:{listing}")

    def task(self, name: str) -> Task | None:
        """The task that a name such as `7.5` means; None if it is not the name of a task."""
        found = re.fullmatch(r"(?:task ?)?s?(\d+)\.(\d+)", name.strip().lower())
        if not found or not (stage := self._named(found[1])):
            return None
        wanted = f"{found[1]}.{found[2]}"
        for task in stage.tasks:
            if task.id == wanted:
                return task
        listing = "".join(f"\n  {task.id:<5} {task.title}" for task in stage.tasks)
        raise OopdeckError(f"There is no task {wanted}. Stage {stage.number} has:{listing}")

    def _named(self, name: str) -> Stage | None:
        last = _parts(name)[-1]
        names = ((s, (s.id, s.name, f"{s.number}", f"s{s.number}")) for s in self.stages)
        return next((stage for stage, known in names if last in known), None)

    def _holding(self, path: str) -> Stage | None:
        """The stage that a file is in or, failing that, the one that has a file of its name."""
        by_id = {stage.id: stage for stage in self.stages}
        by_file = {f.lower(): s for s in self.stages for f in (*s.files, s.suite.name)}
        *folders, last = _parts(path)
        found = [by_id.get(folder) for folder in reversed(folders)]
        found += [by_file.get(last), by_file.get(f"{last}.py")]
        if not any(found) and path.strip() and os.path.lexists(path):  # seen from inside its folder
            found = [by_id.get(part) for part in reversed(Path(path).resolve().parts)]
        return next(filter(None, found), None)

    def select(self, names: Iterable[str]) -> tuple[Stage, ...]:
        """The named stages, once each, in the course's order."""
        chosen = {self.stage(name).id for name in names}
        return tuple(stage for stage in self.stages if stage.id in chosen)

    def foundations(self, stage: Stage) -> tuple[Stage, ...]:
        """Every stage that `stage` builds on, directly or not, earliest first."""
        needed = set(stage.builds_on)
        for earlier in reversed(self.stages):
            if earlier.id in needed:
                needed.update(earlier.builds_on)
        return tuple(earlier for earlier in self.stages if earlier.id in needed)

    def with_foundations(self, stages: Iterable[Stage]) -> tuple[Stage, ...]:
        """The stages and all that they build on, in the course's order."""
        needed = {s.id for stage in stages for s in (stage, *self.foundations(stage))}
        return tuple(stage for stage in self.stages if stage.id in needed)


def _parts(path: str) -> list[str]:
    return re.split(r"[/\\]+", path.strip().rstrip("/\\").lower().replace("-", "_"))


@cache
def load_course(root: Path | None = None, overlay: Path | None = None) -> Course:
    """Load the course under `root`, by default the installed one, with `overlay` laid over it."""
    if root is None:
        packaged = PACKAGE / "_course"
        root = packaged if packaged.is_dir() else PACKAGE.parents[1]
    rubrics = root / "grading" / "rubrics"
    stages = [read_rubric(file) for file in rubrics.glob("*.toml")]
    if not stages and not overlay:
        raise OopdeckError(f"There are no rubrics in {rubrics}. Install oopdeck again.")
    for stage in stages:
        if not stage.shows_reference:
            raise OopdeckError(
                f"{stage.rubric}: reference: an installed stage comes with its reference. To "
                "withhold it, put the stage in a course folder: see docs/own-course.md."
            )
    own = read_overlay(overlay) if overlay else None
    stages = sorted(lay_over(stages, own) if own else stages, key=lambda stage: stage.number)
    for position, stage in enumerate(stages):
        earlier = stages[:position]
        if earlier and earlier[-1].number == stage.number:
            raise OopdeckError(
                f"{stage.rubric}: the file's name: {earlier[-1].id} has the same number. "
                f"The first free one after the course's is {stages[-1].number + 1}."
            )
        if unknown := set(stage.builds_on) - {other.id for other in earlier}:
            raise OopdeckError(f"{stage.rubric}: builds_on: {min(unknown)} is not an earlier stage")
    return Course(root, tuple(stages), own)


def course_at(address: Sequence[str]) -> Course:
    """The course whose `address` this is."""
    root, overlay, checks = address
    course = load_course(Path(root), Path(overlay) if overlay else None)
    return course if checks == "private" else course.public()
