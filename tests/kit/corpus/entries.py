"""Every program that the tests know, each with an id that lasts."""

import pkgutil
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from pathlib import Path

from oopdeck.course import Stage
from oopdeck.course.toml_file import read_toml

from ..support import COURSE

DATA = Path(__file__).parents[2] / "data"
SOLUTIONS = sorted((DATA / "solutions").iterdir())
MODULES = [
    import_module(f"{__package__}.{module.name}")
    for module in pkgutil.iter_modules([str(Path(__file__).parent)])
    if not module.name.startswith("test_") and module.name not in ("entries", "snapshot")
]
MISTAKES = [program for module in MODULES for program in getattr(module, "MISTAKES", [])]
DESIGNS = [program for module in MODULES for program in getattr(module, "DESIGNS", [])]
POOR_STYLE = {
    words: program
    for module in MODULES
    for words, program in getattr(module, "POOR_STYLE", {}).items()
}


@dataclass(frozen=True)
class Entry:
    id: str
    base: Path  # a folder of finished stages
    stage: Stage
    edit: Callable[[Path], object]
    is_wrong: bool

    def write(self, folder):
        """Into a folder that does not exist yet."""
        for stage in [*COURSE.foundations(self.stage), self.stage]:
            ignored = shutil.ignore_patterns("__pycache__")
            shutil.copytree(self.base / stage.id, folder / stage.id, ignore=ignored)
        self.edit(folder)
        return folder


def _replace(mistake, folder):
    file = folder / mistake["file"]
    text = file.read_text(encoding="utf-8")
    assert text.count(mistake["old"]) == 1, mistake["id"]
    file.write_text(text.replace(mistake["old"], mistake["new"]), encoding="utf-8")


def _edit_the_reference(program, folder):
    for name in {edit.file for edit in program.edits}:
        stage = next(stage for stage in COURSE.stages if name in stage.files)
        if not (folder / stage.id).exists():
            shutil.copytree(stage.solution, folder / stage.id)
    program.apply(folder)


@cache
def read_mistakes():
    """The tables of tests/data/mistakes."""
    files = sorted((DATA / "mistakes").glob("*.toml"))
    return [m for file in files for m in read_toml(file).values["mistakes"]]


@cache
def entries():
    """An edit to the reference has its stage and its title as its id, so a title never changes."""
    found = []
    for program in [*MISTAKES, *DESIGNS, *POOR_STYLE.values()]:
        id = "-".join([f"s{program.stage.number}", *re.findall(r"[^\s,:]+", program.title)])
        edit = partial(_edit_the_reference, program)
        found.append(Entry(id, COURSE.solutions, program.stage, edit, program in MISTAKES))
    for mistake in read_mistakes():
        base, stage = DATA / "solutions" / mistake["base"], mistake["file"].partition("/")[0]
        edit = partial(_replace, mistake)
        found.append(Entry(mistake["id"], base, COURSE.stage(stage), edit, True))
    for base in SOLUTIONS:
        for stage in COURSE.required:
            found.append(Entry(f"{base.name}-s{stage.number}", base, stage, lambda _: None, False))
    return found
