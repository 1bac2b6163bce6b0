"""Reads the mistakes in tests/data, and finds what a student would be told of each."""

import shutil
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from oopdeck.course.toml_file import tomllib

from ..support import COURSE

DATA = Path(__file__).parents[2] / "data"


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


@cache
def read_mistakes():
    """All of them, by id."""
    mistakes = {}
    for file in sorted((DATA / "mistakes").glob("*.toml")):
        for entry in tomllib.loads(file.read_text(encoding="utf-8"))["mistakes"]:
            mistakes[entry["id"]] = Mistake(**entry | {"base": DATA / "solutions" / entry["base"]})
    return mistakes


def read_mistake(id):
    return read_mistakes()[id]
