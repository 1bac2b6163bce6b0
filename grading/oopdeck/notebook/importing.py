"""Makes the chosen files the package `stages` of the kernel."""

import sys
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from types import ModuleType
from typing import Any

from ..course import Course, Stage
from ..course.decoding import read_text
from ..engine.sandbox.guard import PACKAGE
from ..engine.sandbox.loader import Loader
from ..engine.sandbox.sandbox import Sandbox
from ..submission import Source, read_given
from ..workspace.locate import find_workspace
from .choosing import Choice, Sources, choose
from .errors import CellError, with_plain_errors
from .output import shell, show_message
from .printing import RationedPrint


class _Lent(ModuleType):
    """A module of the reference, which says so to each cell that takes a name from it."""

    _notice: Callable[[], str]
    _told: object = None

    def __getattribute__(self, name: str) -> Any:
        value, caller = super().__getattribute__(name), sys._getframe(1)
        if caller.f_globals.get("__name__") == "__main__" and not name.startswith("_"):
            cell = shell().execution_count if shell() else caller.f_code.co_filename
            if cell != self._told:
                self._told = cell
                show_message(self._notice(), "note")
        return value


class _CellLoader(Loader):
    chosen: dict[str, Choice]  # by stage

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        name = module.__name__.partition(".")[2]
        choice = self.chosen.get(name.partition(".")[0])
        if choice and name in choice.lent:
            module.__class__ = _Lent
            vars(module)["_notice"] = partial(self._notice, name, choice)

    def _notice(self, module: str, at_import: Choice) -> str:
        latest = self.chosen.get(at_import.stage.id, at_import)
        return (
            f"○ This is the reference's {module.partition('.')[2]}.py, and not yours: "
            f"{(at_import.lent | latest.lent)[module]}.\n"
            f"Once yours passes, run load({latest.stage.number}), and then import it again."
        )


class Importer:
    """Keeps modules while their files are unchanged, so that two cells share the same classes."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._loader = _CellLoader(read_given(course), Sandbox())
        self._loader.chosen = {}
        rationed = RationedPrint(lambda filename: filename in self._loader.by_filename)
        vars(self._loader.environment.builtins)["print"] = rationed

    def bring(self, stage: Stage) -> list[Choice]:
        """Choose the files of a stage and of its foundations, and have imports find them."""
        choices = choose(self._course, find_workspace(self._course), stage)
        self._take_over()
        chosen = self._loader.chosen
        if any(_texts(chosen.get(new.stage.id, new)) != _texts(new) for new in choices):
            chosen.clear()
        if not chosen:
            self._loader.use({m: s for choice in choices for m, s in choice.sources.items()})
        for choice in choices:
            chosen[choice.stage.id] = choice
            self._loader.sources.update(choice.sources | _game(choice.stage))
            self._loader.by_filename.update({s.filename: s for s in choice.sources.values()})
        return choices

    def module(self, name: str) -> ModuleType:
        self._take_over()
        return sys.modules[self._loader.lookup(name, "__name__")]

    def raise_problems(self) -> None:
        for problem in self._loader.problems.values():
            self._loader.chosen.clear()
            raise CellError(f"stages/{problem.where}: {problem.message}")

    def _take_over(self) -> None:
        """A cell may have imported the files by itself, and they have not been checked."""
        if self not in sys.meta_path:
            for name in [name for name in sys.modules if name.partition(".")[0] == PACKAGE]:
                del sys.modules[name]
            sys.meta_path[:0] = self, self._loader

    @with_plain_errors
    def find_spec(self, fullname: str, path: Sequence[str] | None, target: object = None) -> None:
        """Brings a stage that a cell imports before it has loaded it. The loader does the rest."""
        for stage in self._course.stages:
            if fullname == f"{PACKAGE}.{stage.id}" and stage.id not in self._loader.chosen:
                self.bring(stage)


def _texts(choice: Choice) -> dict[str, str]:
    return {source.filename: source.text for source in choice.sources.values()}


def _game(stage: Stage) -> Sources:
    """The course's own play.py, since no check has run the student's copy."""
    name, file = f"{stage.id}.play", stage.solution / "play.py"
    if not file.is_file():
        return {}
    return {name: Source(name, f"{stage.id}/play.py", str(file), read_text(file))}


@lru_cache(maxsize=1)
def importer(course: Course) -> Importer:
    return Importer(course)
