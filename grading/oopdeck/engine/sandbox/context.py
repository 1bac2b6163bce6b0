"""The sandbox in which checks run, with a submission and the suites loaded in it."""

import errno
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from ...checks import active
from ...checks.signals import Blocked, Mismatch
from ...course import Course
from ...errors import GraderFault, machine_fault
from ...submission.model import Source
from .. import suites
from .guard import PACKAGE
from .integrity import Integrity
from .loader import Loader
from .monitor import Monitor
from .sandbox import Sandbox
from .scratch_folder import ScratchFolder

FAULTS_OF_THE_MACHINE = {errno.ENOSPC, errno.EDQUOT, errno.ENFILE, errno.EIO, errno.EROFS}


class Context(Sandbox):
    """Inside a `with` block, `stages` and the suites are this context's, and checks run in it."""

    def __init__(
        self, course: Course, given: Mapping[str, Source], monitor: Monitor | None = None
    ) -> None:
        super().__init__(monitor)
        self.course = course
        self.loader = Loader(given, self)
        self.loader.with_plain_imports = {s.id for s in course.stages if s.has_plain_tests}
        self.suites = suites.Suites(course)
        self.integrity = Integrity()
        self.is_held = False  # for review, since the code has changed the checks
        self.reference: Mapping[str, Source] = {}
        self.remarks: list[tuple[str, str]] = []
        self._on_mismatch: Callable[[Mismatch], None] | None = None
        self._patches: list[tuple[type, str, object]] = []
        self._modules: dict[str, ModuleType] = {}

    def __enter__(self) -> "Context":
        self._exchange_modules()
        self.seeding.install()
        active.ENTERED.append(self)
        sys.meta_path.insert(0, self.loader)
        return self

    def __exit__(self, *_: object) -> None:
        sys.meta_path.remove(self.loader)
        active.ENTERED.remove(self)
        self.seeding.remove()
        self.clock.reset()
        self._exchange_modules()

    def _exchange_modules(self) -> None:
        names = [n for n in sys.modules if n.partition(".")[0] in (PACKAGE, suites.PACKAGE)]
        waiting, self._modules = self._modules, {name: sys.modules.pop(name) for name in names}
        sys.modules.update(waiting)

    def work_in(self, scratch: Path, original: Path) -> None:
        """From now on, code that reaches for its own folder finds a copy of it under `scratch`."""
        self.scratch = ScratchFolder(scratch, original)
        self.loader.home = self.scratch.code
        self.guard.has_used_system = self.is_held = False
        if package := sys.modules.get(PACKAGE):
            package.__path__ = [str(self.scratch.code)]

    def run(
        self, action: Callable[[], object], seconds: float | None = None
    ) -> BaseException | None:
        """Run a check or an experiment, apart from all others, and return whatever stopped it."""
        error = None
        # Code that passed, and has not used the system, can have changed nothing that matters yet.
        with self.state.kept(lambda: error is not None or self.guard.has_used_system):
            self.state.take_streams()
            with self.fresh_start():
                error = self.attempt(action, seconds)
        if isinstance(error, GraderFault) and not self.loader.student_frames(error):
            raise error
        cause = getattr(error, "got", error)  # also where another exception was expected
        if isinstance(cause, OSError) and cause.errno in FAULTS_OF_THE_MACHINE:
            raise machine_fault(cause)
        if self.scratch:
            self.scratch.return_to()
            if self.scratch.fault:
                raise machine_fault(self.scratch.fault)
        return error

    @contextmanager
    def fresh_start(self) -> Iterator[None]:
        """A block with the first seed and the virtual clock, whose patches are then undone."""
        self.seeding.restart()
        if self.loader.is_fresh and self.guard.seconds is None:
            self.clock.reset()
        self.clock.start()
        try:
            yield
        finally:
            self.clock.stop()
            while self._patches:
                setattr(*self._patches.pop())

    @contextmanager
    def passing_mismatches_to(self, note: Callable[[Mismatch], None]) -> Iterator[None]:
        """For a block, a check goes on after an expectation that fails."""
        self._on_mismatch = note
        try:
            yield
        finally:
            self._on_mismatch = None

    # What `oopdeck.checks` asks of it.

    def lookup(self, module: str, name: str) -> Any:
        return self.loader.lookup(module, name)

    def module(self, name: str) -> ModuleType:
        module = sys.modules[self.loader.lookup(name, "__name__")]
        if problem := self.loader.problems.get(name):
            raise Blocked(problem)
        return module

    def mismatch(self, found: Mismatch) -> None:
        if self._on_mismatch is None:
            raise found
        self._on_mismatch(found)

    def remark(self, text: str, about: str) -> None:
        self.remarks.append((text, about))

    def patch(self, owner: type, name: str, value: object) -> None:
        self._patches.append((owner, name, vars(owner)[name]))
        setattr(owner, name, value)

    def student_builtins(self) -> dict[str, Any]:
        return vars(self.loader.environment.builtins)

    def skip_time(self, seconds: float) -> None:
        self.clock.skip(seconds)

    def files_of(self, stage: str, of_the_reference: bool) -> dict[str, str]:
        sources = self.reference if of_the_reference else self.loader.sources
        return {
            f"{module.partition('.')[2]}.py": source.text
            for module, source in sources.items()
            if module.rpartition(".")[0] == stage and source.module == module
        }

    @contextmanager
    def standing_in(self, texts: Mapping[str, str]) -> Iterator[None]:
        sources, problems = self.loader.sources, self.loader.problems
        stand_ins = {}
        for module, text in texts.items():
            path = module.replace(".", "/") + ".py"
            stand_ins[module] = Source(module, path, f"<in place of {path}>", text)
        self.loader.use(sources | stand_ins)
        try:
            yield
        finally:
            self.loader.use(sources)
            self.loader.problems = problems

    @contextmanager
    def step_limit(self, steps: int) -> Iterator[None]:
        outer, self.guard.step_limit = self.guard.step_limit, steps
        try:
            yield
        finally:
            self.guard.step_limit = outer
