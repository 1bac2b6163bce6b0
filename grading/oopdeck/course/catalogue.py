"""All the stages, and where their files are."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..errors import OopdeckError
from .rubric import Stage, read_rubric

PACKAGE = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Course:
    root: Path  # laid out like a clone, also inside an installed wheel
    stages: tuple[Stage, ...]

    @property
    def solutions(self) -> Path:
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

    def suite(self, stage: Stage) -> Path:
        return stage.suite

    def readme(self, stage: Stage) -> Path:
        return stage.readme

    def stage(self, name: str) -> Stage:
        """Find a stage by its number, its name, its id or the path of its folder."""
        wanted = Path(name.strip()).name.lower().replace("-", "_")
        for stage in self.stages:
            if wanted in (stage.id, stage.name, f"{stage.number}", f"s{stage.number}"):
                return stage
        listing = "".join(f"\n  {s.number}  {s.name:<12} {s.title}" for s in self.stages)
        raise OopdeckError(f"There is no stage {name!r}. Give a number or a name:{listing}")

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
        return self.select(s.id for stage in stages for s in (stage, *self.foundations(stage)))


@cache
def load_course(root: Path | None = None) -> Course:
    """Load the course under `root`; by default, the one that came with this package."""
    if root is None:
        packaged = PACKAGE / "_course"
        root = packaged if packaged.is_dir() else PACKAGE.parents[1]
    rubrics = root / "grading" / "rubrics"
    stages = sorted(map(read_rubric, rubrics.glob("*.toml")), key=lambda stage: stage.number)
    if not stages:
        raise OopdeckError(f"There are no rubrics in {rubrics}. Install oopdeck again.")
    for position, stage in enumerate(stages):
        file, earlier = rubrics / f"{stage.id}.toml", stages[:position]
        if earlier and earlier[-1].number == stage.number:
            raise OopdeckError(f"{file}: the file's name: {earlier[-1].id} has the same number")
        for name in set(stage.builds_on) - {other.id for other in earlier}:
            raise OopdeckError(f"{file}: builds_on: {name} is not an earlier stage")
    return Course(root, tuple(stages))
