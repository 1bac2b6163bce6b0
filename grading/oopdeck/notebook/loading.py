"""Brings a stage's classes and functions into a notebook, afresh when its files have changed."""

import sys
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from types import ModuleType
from typing import Any

from ..course import Course, Stage, load_course
from ..engine.loader import Loader
from ..submission import Source, read_given
from ..workspace.locate import find_workspace
from .choosing import Choice, Sources, choose
from .errors import CellError, WithoutTraceback, with_plain_errors
from .output import show_message
from .printing import RationedPrint

GIVEN = "given"


class NoSuchName(AttributeError, WithoutTraceback):
    pass


class Code:
    """The public names of some modules, as attributes."""

    def __init__(self, label: str, modules: Iterable[ModuleType]) -> None:
        self._label = label
        for module in modules:
            for name, value in vars(module).items():
                is_imported = getattr(value, "__module__", module.__name__) != module.__name__
                if name[0] != "_" and not (is_imported and name in vars(self)):
                    setattr(self, name, value)

    def __getattr__(self, name: str) -> Any:
        guesses = "".join(f" Did you mean {n}?" for n in get_close_matches(name, vars(self), 1))
        raise NoSuchName(f"There is no {name} in {vars(self).get('_label')}.{guesses}")

    def __repr__(self) -> str:
        return f"<the code of {self._label}>"


@with_plain_errors
def load(stage: str | int) -> Code:
    """Return the names in a stage and in those that it builds on: `load(3).Snap`.

    They are yours if your stage passes its checks, and otherwise the reference's; a line under
    the cell says which. Call it again to pick up what you have saved since.
    `load("given")` returns what the course supplies.
    """
    course = load_course()
    if stage == GIVEN:
        importer(course).add({})
        return Code(GIVEN, map(importer(course).module, read_given(course)))
    wanted = course.stage(str(stage))
    return Code(wanted.id, load_stage(course, wanted))


def load_stage(course: Course, stage: Stage) -> list[ModuleType]:
    choices = choose(course, find_workspace(course), stage)
    importer(course).add({choice.stage.id: choice.sources for choice in choices})
    is_all_theirs = not any(choice.why_reference for choice in choices)
    show_message(_announcement(choices), "good" if is_all_theirs else "note")
    modules = [importer(course).module(name) for each in choices for name in each.stage.modules]
    importer(course).raise_problems()
    return modules


def _announcement(choices: list[Choice]) -> str:
    groups: dict[str | None, list[str]] = {}
    for choice in choices:
        groups.setdefault(choice.why_reference, []).append(str(choice.stage.number))
    lines = []
    for reason, numbers in groups.items():
        listed = " and ".join(filter(None, [", ".join(numbers[:-1]), numbers[-1]]))
        stages = f"stage{'s' * (len(numbers) > 1)} {listed}"
        if reason:
            lines.append(f"○ Running on the reference for {stages}: {reason}.")
        else:
            lines.append(f"✓ Running on your code for {stages}.")
    return "\n".join(lines)


class _Importer:
    """Keeps modules while their files are unchanged, so that two cells share the same classes."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._loader = Loader(read_given(course))
        self._loaded: dict[str, Sources] = {}  # by stage
        rationed = RationedPrint(lambda filename: filename in self._loader.by_filename)
        vars(self._loader.surroundings.builtins)["print"] = rationed

    def add(self, stages: dict[str, Sources]) -> None:
        sources = {m: source for each in stages.values() for m, source in each.items()}
        has_changed = any(self._loaded.get(name, new) != new for name, new in stages.items())
        if has_changed or not self._loaded:
            self._loaded = {}
            self._loader.use(sources)
        self._loaded.update(stages)
        self._loader.sources.update(sources)
        self._loader.by_filename.update({source.filename: source for source in sources.values()})
        for name in stages:
            self._loader.sources.update(self._game(name))

    def module(self, name: str) -> ModuleType:
        return sys.modules[self._loader.lookup(name, "__name__")]

    def raise_problems(self) -> None:
        for problem in self._loader.problems.values():
            self._loaded = {}
            raise CellError(f"stages/{problem.where}: {problem.message}")

    def _game(self, stage_id: str) -> Sources:
        """The course's own play.py, since no check has run the student's copy."""
        name, file = f"{stage_id}.play", self._course.solutions / stage_id / "play.py"
        text = file.read_text(encoding="utf-8")
        return {name: Source(name, f"{stage_id}/play.py", str(file), text)}


@cache
def importer(course: Course) -> _Importer:
    return _Importer(course)
