"""Reads a set of mistakes (see sets/README.md), and finds what a student would be told of each."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from oopdeck.course.toml_file import tomllib

from ..support import COURSE

SETS = Path(__file__).parent / "sets"


@dataclass(frozen=True)
class Told:
    """The first thing that `oopdeck check` shows."""

    where: str | None = None
    diagnosis: str | None = None
    name: str | None = None
    message: str = ""
    tasks_lost: int = 0


@dataclass(frozen=True)
class Mistake:
    id: str
    base: Path
    file: str
    old: str
    new: str
    cause: str
    lines: list[int]

    @property
    def stage(self):
        return COURSE.stage(self.file.partition("/")[0])

    def is_at(self, where):
        return where in [f"{self.file}:{line}" for line in self.lines]

    def told(self, grader, folder):
        """`folder` is any that does not exist yet."""
        for stage in [*COURSE.foundations(self.stage), self.stage]:
            shutil.copytree(self.base / stage.id, folder / stage.id)
        text = (folder / self.file).read_text(encoding="utf-8")
        assert text.count(self.old) == 1, self.id
        (folder / self.file).write_text(text.replace(self.old, self.new), encoding="utf-8")
        result = grader.grade(folder, [self.stage])
        (stage,) = result.stages
        lost = sum(task.status != "passed" for task in stage.tasks)
        for problem in result.problems:
            return Told(problem.where, problem.message, "problem", tasks_lost=lost)
        if stage.next_task is None:
            return Told()
        check = stage.failures(stage.next_task)[0]
        return Told(check.where, check.diagnosis, check.misconception, check.message, lost)


def read_set(folder):
    """The programs are in `bases`, beside the set's folder."""
    entries = tomllib.loads((folder / "mistakes.toml").read_text(encoding="utf-8"))["mistakes"]
    return [
        Mistake(id=f"{folder.name}{n}", **entry | {"base": folder.parent / "bases" / entry["base"]})
        for n, entry in enumerate(entries, start=1)
    ]


def read_mistake(id):
    """By an id such as "C12"."""
    return read_set(SETS / id[0])[int(id[1:]) - 1]
