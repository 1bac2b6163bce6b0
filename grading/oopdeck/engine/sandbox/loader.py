"""Imports a submission from memory as the package `stages`, and survives what that does."""

import builtins
import marshal
import os
import sys
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from pathlib import Path
from types import CodeType, FrameType, ModuleType, SimpleNamespace
from typing import Any

from ...checks.signals import Blocked, Interrupted, Missing, marked_task
from ...submission.model import Problem, Source
from .clock import Clock
from .environment import SELF_CONTAINED, Environment
from .guard import PACKAGE
from .sandbox import Sandbox


class Loader:
    """A module that fails part-way keeps what it had defined, and a problem says why."""

    def __init__(self, given: Mapping[str, Source], sandbox: Sandbox) -> None:
        self.guard = sandbox.guard
        self.environment = Environment(self._import, sandbox)
        self.is_confined = sandbox.monitor.is_confined
        self._sandbox = sandbox
        self.given = given
        self.sources: dict[str, Source] = {}
        self.by_filename: dict[str, Source] = {}
        self.problems: dict[str, Problem] = {}  # by the module that stopped
        self.home: Path | None = None  # where the student's files seem to be, if not where they are
        self.leaves_tests_to_pytest = False
        self.with_plain_imports: set[str] = set()  # stages whose files import each other by name
        self._markers: dict[str, BaseException] = {}
        self._names: dict[tuple[str, str], Any] = {}
        self._imported: list[str] = []
        self._package_is_stale = False

    def use(self, sources: Mapping[str, Source]) -> None:
        self.sources = dict(sources)
        self.guard.files = self.by_filename = {each.filename: each for each in sources.values()}
        self.problems, self._markers = {}, {}
        self.forget()
        if self not in sys.meta_path:
            sys.meta_path.insert(0, self)

    def drop_compiled_code(self) -> None:
        _code.cache_clear()

    @property
    def is_fresh(self) -> bool:
        return not self._imported

    def forget(self) -> None:
        """Have the student's modules imported afresh, with none of the state that they kept."""
        self._names.clear()
        package = vars(sys.modules[PACKAGE]) if PACKAGE in sys.modules else {}
        while self._imported:
            name = self._imported.pop()
            sys.modules.pop(f"{PACKAGE}.{name}", None)
            package.pop(name, None)
        # `stages` stays imported for the sake of `given`, but its __init__.py is the student's.
        self._package_is_stale = "" in self.sources

    @contextmanager
    def taking_tests_from_pytest(self) -> Iterator[None]:
        """For a block, the student's own test files are imported here, like any of their files."""
        names = [
            name for name in sys.modules if name.startswith(f"{PACKAGE}.") and _is_a_test(name)
        ]
        imported_by_pytest = {name: sys.modules.pop(name) for name in names}
        self.leaves_tests_to_pytest = False
        try:
            yield
        finally:
            self.forget()
            self.leaves_tests_to_pytest = True
            sys.modules.update(imported_by_pytest)

    def lookup(self, module: str, name: str) -> Any:
        """The object `name` in one of the student's modules."""
        if (module, name) not in self._names:
            self._names[module, name] = self._lookup(module, name)
        return self._names[module, name]

    def names_looked_up(self) -> set[str]:
        """Those asked for since the modules were last forgotten."""
        return {name for _, name in self._names}

    def _lookup(self, module: str, name: str) -> Any:
        if self._package_is_stale and PACKAGE in sys.modules:
            self._package_is_stale = False
            self.exec_module(sys.modules[PACKAGE])
        if module not in self.sources and module not in self.given:
            path = module.replace(".", "/") + ".py"
            raise Blocked(Problem(path, f"The file {path} is missing."))
        namespace = vars(import_module(f"{PACKAGE}.{module}"))
        if name in namespace and not self._is_stand_in(module, name, namespace[name]):
            return namespace[name]
        if module in self._markers:
            raise self._markers[module]
        if module in self.problems:
            raise Blocked(self.problems[module])
        raise Missing(module, name)

    def _is_stand_in(self, module: str, name: str, value: object) -> bool:
        """Whether the file stopped after importing a name that it goes on to define itself."""
        home = getattr(value, "__module__", f"{PACKAGE}.{module}")
        stopped = module in self.problems and home != f"{PACKAGE}.{module}"
        return stopped and f"class {name}" in self.sources[module].text

    def is_their_frame(self, frame: FrameType) -> bool:
        """Whether it runs the student's code or `given`, or is a thread that they started."""
        is_a_thread = frame.f_back is None and frame.f_globals.get("__name__") == "threading"
        if is_a_thread:
            return Clock.here() is not None
        return frame.f_builtins is vars(self.environment.builtins)

    def student_frames(self, error: BaseException) -> list[tuple[FrameType, int]]:
        frames = traceback.walk_tb(error.__traceback__)
        return [(f, line) for f, line in frames if f.f_code.co_filename in self.by_filename]

    # The import system's finder and loader protocols.

    def find_spec(
        self, fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        top, _, module = fullname.partition(".")
        if top != PACKAGE or (self.leaves_tests_to_pytest and _is_a_test(fullname)):
            return None
        known, inside = [*self.given, *self.sources], f"{module}."
        is_package = not module or any(name.startswith(inside) for name in known)
        if not is_package and module not in known:
            is_package = self.guard.has_used_system and self._folder(module).is_dir()  # of data
            if not is_package:
                raise ModuleNotFoundError(f"No module named {fullname!r}", name=fullname)
        spec = ModuleSpec(fullname, self, is_package=is_package)  # type: ignore[arg-type]
        if is_package:
            spec.submodule_search_locations = [self._place(module.replace(".", "/"))]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__.partition(".")[2]
        if name and name not in self.given:
            self._imported.append(name)
        source = self.given.get(name) or self.sources.get(name)
        if source is None:
            if self.home:
                module.__file__ = self._place(f"{name.replace('.', '/')}/__init__.py".lstrip("/"))
            return
        if source.module != name:  # a misnamed file, imported by its own name
            sys.modules[module.__name__] = import_module(f"{PACKAGE}.{source.module}")
            return
        vars(module)["__builtins__"] = vars(self.environment.builtins)
        if name in self.given:
            module.__file__ = source.filename
            exec(SourceFileLoader(name, source.filename).get_code(name) or "", vars(module))
            self._sandbox.state.remember(module)
        else:
            module.__file__ = self._place(source.path) if self.home else source.filename
            self._run(source, module)

    def get_resource_reader(self, fullname: str) -> object:
        """For `importlib.resources`."""
        module = sys.modules[fullname]
        name = fullname if hasattr(module, "__path__") else module.__package__ or ""
        return SimpleNamespace(files=lambda: self._folder(name.partition(".")[2]))

    def get_data(self, path: str) -> bytes:
        """For `pkgutil.get_data`."""
        return Path(path).read_bytes()

    def _place(self, path: str) -> str:
        """A path under `stages`, as the student's code sees it. A Path would slow each import."""
        return f"{self.home or PACKAGE}/{path}".replace("/", os.sep).rstrip(os.sep)

    def _folder(self, package: str) -> Path:
        return Path(self._place(package.replace(".", "/")))

    def _run(self, source: Source, module: ModuleType) -> None:
        guard = self.guard
        code = source.fault or _code(source, guard.history.barred(source.filename))
        if isinstance(code, Problem):
            self.problems[source.module] = code
            return
        before, guard.tripped, guard.stall = (guard.tripped, guard.stall), None, None
        stop: BaseException | None = None
        with self._sandbox.importing():
            try:
                exec(code, vars(module))
            except BaseException as error:
                stop = error
        if isinstance(stop, Interrupted | KeyboardInterrupt) and guard.seconds is None:
            raise stop  # a person stopped it
        stop, stall = guard.tripped or stop, guard.stall
        if stall:
            guard.begin(guard.seconds)  # the check itself has yet to use any time
        guard.tripped, guard.stall = before
        if stop is not None:
            from ..stalls import import_problem  # sound code has no need of the tutor

            self.problems[source.module] = import_problem(
                stop, stall, source, self, self.is_confined
            )
            if marked_task(stop):
                self._markers[source.module] = stop

    def _import(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        """The student's `import`: their own package and the standard library, on any machine."""
        top = name.partition(".")[0]
        if level or top == PACKAGE:
            return builtins.__import__(name, globals, locals, fromlist, level)
        if name == "run_button":  # has work to do only when Python itself runs the file
            return ModuleType(name)
        importer = str((globals or {}).get("__name__"))
        if beside := self._beside(importer.partition(".")[2], name, fromlist):
            return builtins.__import__(f"{PACKAGE}.{beside}", fromlist=fromlist or ["__name__"])
        is_for_tests = top == "pytest" and self._is_among_tests(importer)
        if top not in sys.stdlib_module_names and not is_for_tests:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        is_theirs = importer.partition(".")[2] not in self.given
        if is_theirs and top not in SELF_CONTAINED:
            self._sandbox.note_system_use()
        module = self.environment.as_seen(builtins.__import__(name, globals, locals, fromlist))
        if is_theirs and not (fromlist and top in SELF_CONTAINED):  # so they could change it
            self._sandbox.state.remember(module)
        return module

    def _beside(self, importer: str, name: str, fromlist: Sequence[str]) -> str | None:
        """The student's module, or its stage, that a plain import means.

        Their project may have had a folder round the files, as in `from src.bank import Account`.
        """
        stage = importer.partition(".")[0]
        top = name.partition(".")[0]
        if stage not in self.with_plain_imports or top in sys.stdlib_module_names:
            return None
        module = f"{stage}.{name.rpartition('.')[2] if fromlist else name}"
        if module in self.sources:
            return module
        is_a_folder = fromlist and all(f"{stage}.{each}" in self.sources for each in fromlist)
        return stage if is_a_folder else None

    def _is_among_tests(self, module: str) -> bool:
        folder = module.split(".")[1:2]
        return any(_is_a_test(name) and name.split(".")[:1] == folder for name in self.sources)


def _is_a_test(module: str) -> bool:
    name = module.rpartition(".")[2]
    return name.startswith("test_") or name == "conftest"


@lru_cache(maxsize=128)
def _code(source: Source, bars: tuple[tuple[int, str, bool], ...]) -> CodeType | Problem:
    if source.compiled and not bars:
        code: CodeType = marshal.loads(source.compiled)
        return code
    from ...submission.counting import compiled_or_explained

    return compiled_or_explained(source, bars)
