"""The one object that owns what checks run in: the loader, the suites, the patches, the streams."""

import errno
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from opcode import opname
from pathlib import Path
from time import process_time
from types import ModuleType
from typing import Any

from ... import limits
from ...checks import active
from ...checks.signals import Blocked, Endless, Mismatch
from ...course import Course
from ...errors import GraderFault, machine_fault
from ...submission.model import Source
from .. import suites
from ..history import Stall
from .guard import PACKAGE
from .integrity import Integrity
from .loader import Loader
from .process_state import ProcessState
from .scratch_folder import Workroom
from .seeding import Seeding

FAULTS_OF_THE_MACHINE = {errno.ENOSPC, errno.EDQUOT, errno.ENFILE, errno.EIO, errno.EROFS}


class Context:
    """Inside a `with` block, `stages` and the suites are this context's, and checks run in it."""

    def __init__(self, course: Course, given: Mapping[str, Source]) -> None:
        self.course = course
        self.loader = Loader(given)
        self.loader.with_plain_imports = {s.id for s in course.stages if s.has_plain_tests}
        self.guard = self.loader.guard
        self.suites = suites.Suites(course)
        self.state = ProcessState(self.loader.surroundings)
        self.integrity = Integrity()
        self.is_held = False  # for review, since the code has changed the checks
        self.workroom: Workroom | None = None
        self.reference: Mapping[str, Source] = {}
        self.stall: Stall | None = None  # of the latest run
        self.is_interruptible = True  # by a person at the keyboard
        self.on_mismatch: Callable[[Mismatch], None] | None = None
        self.reserve: list[object] = []  # memory that a host keeps back
        self.remarks: list[tuple[str, str]] = []
        # For a host with a watchdog, and one that must know when to trust its process no more.
        self.on_end: Callable[[], None] = lambda: None
        self.on_reach_out: Callable[[], None] = lambda: None
        self.loader.on_import = self.state.remember
        self.loader.around_import = self._process_kept
        self.loader.surroundings.on_reach_out = self._reach_out
        self._seeding = Seeding(self.guard)
        self._charged_until = 0.0
        self._fault: OSError | None = None
        self._patches: list[tuple[type, str, object]] = []
        self._modules: dict[str, ModuleType] = {}

    def __enter__(self) -> "Context":
        self._exchange_modules()
        self._seeding.install()
        active.ENTERED.append(self)
        sys.meta_path.insert(0, self.loader)
        return self

    def __exit__(self, *_: object) -> None:
        sys.meta_path.remove(self.loader)
        active.ENTERED.remove(self)
        self._seeding.remove()
        self.guard.clock.reset()
        self._exchange_modules()

    def _exchange_modules(self) -> None:
        names = [n for n in sys.modules if n.partition(".")[0] in (PACKAGE, suites.PACKAGE)]
        waiting, self._modules = self._modules, {name: sys.modules.pop(name) for name in names}
        sys.modules.update(waiting)

    def work_in(self, scratch: Path, original: Path) -> None:
        """From now on, code that reaches for its own folder finds a copy of it under `scratch`."""
        self.workroom = Workroom(scratch, original)
        self.loader.home = self.workroom.code
        self.guard.has_reached_out, self._fault, self.is_held = False, None, False
        if package := sys.modules.get(PACKAGE):
            package.__path__ = [str(self.workroom.code)]

    def run(
        self, action: Callable[[], object], seconds: float | None = None
    ) -> BaseException | None:
        """Run something that calls the student's code, and return whatever stopped it."""
        stopped: list[BaseException] = []
        # Code that passed, and has reached for nothing, can have changed nothing that matters yet.
        with self.state.kept(lambda: bool(stopped) or self.guard.has_reached_out):
            self.state.take_streams()
            with self.guarding(seconds) as stopped:
                try:
                    _run_with_a_reserve(action, self.reserve)
                finally:
                    self.on_end()  # at once, since leaving the block is no place to be interrupted
        self._return_to_the_workroom()
        error = stopped[0] if stopped else None
        if isinstance(error, GraderFault) and not self.loader.student_frames(error):
            raise error
        cause = getattr(error, "got", error)  # also where another exception was expected
        if isinstance(cause, OSError) and cause.errno in FAULTS_OF_THE_MACHINE:
            self._fault = cause
        if self._fault:
            raise machine_fault(self._fault)
        return error

    @contextmanager
    def guarding(self, seconds: float | None = None) -> Iterator[list[BaseException]]:
        """Limit a block that calls the student's code. The list then holds whatever stopped it."""
        stopped: list[BaseException] = []
        error, outer_seconds, began = None, self.guard.seconds, process_time()
        if outer_seconds is None:
            self._charged_until = began
        self._seeding.restart()
        if self.loader.is_fresh and outer_seconds is None:
            self.guard.clock.reset()
        self.guard.clock.start()
        try:
            self.guard.begin(seconds or limits.CPU_SECONDS)
            yield stopped
        except BaseException as caught:
            self.on_end()  # the watchdog's exception may have arrived in the first call
            error = caught
        self.guard.clock.stop()
        if isinstance(error, MemoryError) and not self.guard.tripped:
            self.guard.note_memory_used_up(error)
        elif isinstance(error, OSError) and error.errno == errno.EFBIG and not self.guard.tripped:
            self.guard.note_overgrown_file(error)
        elif isinstance(error, Endless) and not (self.guard.tripped or self.guard.is_experiment):
            self.guard.note_endless(error)
        error, self.stall = self.guard.tripped or error, self.guard.stall
        ended = process_time()
        if self.guard.is_experiment and (self.stall or isinstance(error, Endless)):
            self.guard.history.lost += max(limits.LEAST_LOST, int(1000 * (ended - began)))
        self.guard.history.spent += ended - self._charged_until  # blocks may be inside each other
        self._charged_until = ended
        self.guard.begin(outer_seconds)
        while self._patches:
            setattr(*self._patches.pop())
        if self.is_interruptible and _is_ctrl_c(error):
            raise KeyboardInterrupt
        stopped += [] if error is None else [error]

    @contextmanager
    def _process_kept(self) -> Iterator[None]:
        clock = self.guard.clock
        was_importing, clock.is_importing = clock.is_importing, True
        with self.state.kept():
            yield
        clock.is_importing = was_importing
        self._return_to_the_workroom()

    def _return_to_the_workroom(self) -> None:
        if self.workroom and self.workroom.is_furnished:
            self.workroom.return_to()

    def _reach_out(self) -> None:
        if self.workroom and not self.workroom.is_furnished:
            self.on_reach_out()
            try:
                self.workroom.furnish()
            except OSError as error:
                self._fault = error

    # What `oopdeck.checks` asks of it.

    def lookup(self, module: str, name: str) -> Any:
        return self.loader.lookup(module, name)

    def module(self, name: str) -> ModuleType:
        module = sys.modules[self.loader.lookup(name, "__name__")]
        if problem := self.loader.problems.get(name):
            raise Blocked(problem)
        return module

    def mismatch(self, found: Mismatch) -> None:
        if self.on_mismatch is None:
            raise found
        self.on_mismatch(found)

    def remark(self, text: str, about: str) -> None:
        self.remarks.append((text, about))

    def patch(self, owner: type, name: str, value: object) -> None:
        self._patches.append((owner, name, vars(owner)[name]))
        setattr(owner, name, value)

    def student_builtins(self) -> dict[str, Any]:
        return vars(self.loader.surroundings.builtins)

    def skip_time(self, seconds: float) -> None:
        self.guard.clock.skip(seconds)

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


def _run_with_a_reserve(action: Callable[[], object], reserve: list[object]) -> None:
    """With no memory at all, Python cannot even leave a `with` block. This handler needs none."""
    try:
        action()
    except MemoryError as error:
        if not error.args:  # or it is the guard's own, and the process is as good as before
            reserve.clear()
        raise


def _is_ctrl_c(error: BaseException | None) -> bool:
    """As opposed to a KeyboardInterrupt that a line of the student's code raised."""
    if not isinstance(error, KeyboardInterrupt):
        return False
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if last is None or not str(last.tb_frame.f_globals.get("__name__")).startswith(PACKAGE):
        return True
    return opname[last.tb_frame.f_code.co_code[last.tb_lasti]] != "RAISE_VARARGS"
