"""Opens a prompt on a student's code, with all the names that a stage's transcripts use."""

import inspect
import random
import sys
import textwrap
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from ..checks.signals import Blocked, Missing
from ..checks.student import StudentCode
from ..checks.transcript_names import Names, offered_by, tools_of
from ..course import Course, Stage
from ..submission import read_given, read_reference, read_submission
from ..trace.prompt import Prompt
from .history import History
from .job import REFERENCE
from .sandbox.context import Context
from .sandbox.guard import PACKAGE
from .sandbox.monitor import Monitor


class _Person(Monitor):
    passes_on_ctrl_c = False  # it ends the line that is running, and not the prompt

    def __init__(self, keyboard: Callable[..., str] | None) -> None:
        self.keyboard, self.can_debug = keyboard, keyboard is not None


@contextmanager
def open_prompt(
    course: Course,
    folder: Path,
    stage: Stage,
    on_the_reference: bool = False,
    keyboard: Callable[..., str] | None = None,
) -> Iterator["StagePrompt"]:
    """The code runs in this process. `keyboard` is its `input`, which is otherwise refused."""
    with Context(course, read_given(course), _Person(keyboard)) as context:
        yield StagePrompt(context, folder, stage, on_the_reference)


class StagePrompt(Prompt):
    def __init__(
        self, context: Context, folder: Path, stage: Stage, on_the_reference: bool
    ) -> None:
        super().__init__({}, {}, self._guarded)
        self._context = context
        self._folder = folder
        self._stage = stage
        self._foundations = context.course.foundations(stage)
        self._on_the_reference = on_the_reference
        self._own: list[str] = []
        self._times: dict[str, int | None] = {}
        self.load()

    def load(self) -> None:
        """Read the files, and start with no variables."""
        context, loader = self._context, self._context.loader
        sources = dict(read_submission(context.course, self._folder, [self._stage]).sources)
        if self._on_the_reference:
            for earlier in self._foundations:
                sources.pop(earlier.id, None)
                reference = read_reference(context.course, earlier)
                sources |= {m: replace(s, path=REFERENCE + s.path) for m, s in reference.items()}
                context.reference = {**context.reference, **reference}
        context.guard.history = History()
        loader.use(sources)
        self.files = loader.by_filename
        self._times = {filename: _saved_at(filename) for filename in self.files}
        context.suites.with_cases(self._stage, lambda cases: None)
        suite = vars(sys.modules[f"{context.suites.package}.{self._stage.suite.stem}"])
        self.names = Names(suite)
        self._guarded(lambda: self._fill_in(suite))
        self.names["reload"] = self._reload
        random.seed(0)  # as each check does

    def _reload(self) -> None:
        """Reads your files again, and forgets your variables."""
        self.load()
        print(*self._problems() or ["Your files are loaded again."], sep="\n")

    def _fill_in(self, suite: Mapping[str, Any]) -> None:
        """The student's names, but for those that would change what a transcript means."""
        loader = self._context.loader
        scopes = [suite, *tools_of(suite)]
        taken = {
            name
            for scope in scopes
            for name, value in scope.items()
            if type(value) not in (list, tuple, dict)
        }
        wanted = [each for stage in (*self._foundations, self._stage) for each in stage.modules]
        self._own = []
        for module in (each for each in wanted if each in loader.sources):
            for name, value in vars(import_module(f"{PACKAGE}.{module}")).items():
                if not name.startswith("_") and name not in taken:
                    self.names[name] = value
                    is_defined = inspect.isclass(value) or inspect.isfunction(value)
                    if is_defined and value.__module__ == f"{PACKAGE}.{module}":
                        self._own.append(name)
        codes = (scope.get(name) for scope in scopes for name in ("student", "earlier"))
        offered = {n for code in codes if type(code) is StudentCode for n in offered_by(code)}
        for name in offered - taken:
            self.names.pop(name, None)  # so that it means what it does in a check
            with suppress(Blocked, Missing, Exception):
                self.names[name] = Names(suite)[name]

    @property
    def banner(self) -> str:
        lines = [
            f"Stage {self._stage.number}, {self._stage.title}: a Python prompt with your code."
        ]
        if self._own:
            listed = f"Loaded: {', '.join(dict.fromkeys(self._own))}"
            lines += textwrap.wrap(listed, 80, subsequent_indent="  ")
        if self._on_the_reference:
            lines.append("As in the checks, the earlier stages are the course's own, not yours.")
        lines += [
            "Paste the >>> lines of a failure, or type your own. help(name) explains a name.",
            "After you change a file, type reload().",
            *self._problems(),
        ]
        return "\n".join(lines)

    def _problems(self) -> list[str]:
        problems = dict.fromkeys(self._context.loader.problems.values())
        return [f"\nProblem: {problem.where}\n{problem.message}" for problem in problems]

    def has_newly_changed(self) -> bool:
        """Whether a file was saved since it was loaded, or since this last said so."""
        before, self._times = self._times, {name: _saved_at(name) for name in self._times}
        return before != self._times

    def _guarded(self, action: Callable[[], object]) -> BaseException | None:
        """Unlike a check's, its patches and its random numbers last from one line to the next."""
        error = self._context.attempt(action)
        self._context.guard.history = History()
        return error


def _saved_at(filename: str) -> int | None:
    try:
        return Path(filename).stat().st_mtime_ns
    except OSError:
        return None
