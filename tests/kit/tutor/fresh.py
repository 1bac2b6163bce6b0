"""Reads the mistakes in tests/data, and finds what a student would be told of each."""

import shutil
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from oopdeck.course.toml_file import read_toml

from ..support import COURSE
from .programs import first_shown

DATA = Path(__file__).parents[2] / "data"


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

    def shown(self, grader, folder):
        """`folder` is any that does not exist yet."""
        for stage in [*COURSE.foundations(self.stage), self.stage]:
            shutil.copytree(self.base / stage.id, folder / stage.id)
        text = (folder / self.file).read_text(encoding="utf-8")
        assert text.count(self.old) == 1, self.id
        (folder / self.file).write_text(text.replace(self.old, self.new), encoding="utf-8")
        return first_shown(grader, folder, self.stage)


@cache
def read_mistakes():
    """All of them, by id."""
    mistakes = {}
    for file in sorted((DATA / "mistakes").glob("*.toml")):
        for entry in read_toml(file).values["mistakes"]:
            mistakes[entry["id"]] = Mistake(**entry | {"base": DATA / "solutions" / entry["base"]})
    return mistakes


def read_mistake(id):
    return read_mistakes()[id]
