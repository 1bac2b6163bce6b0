"""Imports a submission from memory as the package `stages`, and survives what that does."""

import ast
import builtins
import marshal
import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import CodeType, FrameType, ModuleType
from typing import Any

from ..checks.signals import Blocked, Interrupted, Missing, marked_task
from ..submission.model import Problem, Source
from ..submission.vet import compile_source
from ..tutor import import_problems
from .surroundings import Surroundings

PACKAGE = "stages"


@dataclass(frozen=True)
class Cut:
    """A file is run only as far as the top-level statement that holds `line`."""

    line: int
    problem: Problem


class Loader:
    """A module that fails part-way keeps what it had defined, and a problem says why."""

    def __init__(self, given: Mapping[str, Source]) -> None:
        self.surroundings = Surroundings(self._import)
        self.sources: dict[str, Source] = {}
        self.by_filename: dict[str, Source] = {}
        self.problems: dict[str, Problem] = {}  # by the module that stopped
        self.on_standard_import: Callable[[ModuleType], None] = lambda module: None
        self.after_import: Callable[[], None] = lambda: None
        self.given = given
        self.given_modules: list[ModuleType] = []
        self._cuts: Mapping[str, Cut] = {}
        self._markers: dict[str, BaseException] = {}
        self._names: dict[tuple[str, str], Any] = {}
        self._imported: list[str] = []
        self._package_is_stale = False

    def use(self, sources: Mapping[str, Source], cuts: Mapping[str, Cut] | None = None) -> None:
        self.sources = dict(sources)
        self.by_filename = {source.filename: source for source in sources.values()}
        self._cuts = cuts or {}
        self.problems = {}
        self.forget()
        if self not in sys.meta_path:
            sys.meta_path.insert(0, self)

    def forget(self) -> None:
        """Have the student's modules imported afresh, with none of the state that they kept."""
        self._names.clear()
        package = vars(sys.modules.get(PACKAGE, ModuleType(PACKAGE)))
        while self._imported:
            name = self._imported.pop()
            sys.modules.pop(f"{PACKAGE}.{name}", None)
            package.pop(name, None)
        # `stages` stays imported for the sake of `given`, but its __init__.py is the student's.
        self._package_is_stale = "" in self.sources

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

    def student_frames(self, error: BaseException) -> list[tuple[FrameType, int]]:
        frames = traceback.walk_tb(error.__traceback__)
        return [(f, line) for f, line in frames if f.f_code.co_filename in self.by_filename]

    # The import system's finder and loader protocols.

    def find_spec(
        self, fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        top, _, module = fullname.partition(".")
        if top != PACKAGE:
            return None
        known = [*self.given, *self.sources]
        is_package = any(name.startswith(f"{module}.") for name in known) or not module
        if not is_package and module not in known:
            raise ModuleNotFoundError(f"No module named {fullname!r}", name=fullname)
        return ModuleSpec(fullname, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__.partition(".")[2]
        if name in self.given:
            self.given_modules.append(module)
        elif name:
            self._imported.append(name)
        source = self.given.get(name) or self.sources.get(name)
        if source is None:
            return
        if source.module != name:  # a misnamed file, imported by its own name
            sys.modules[module.__name__] = import_module(f"{PACKAGE}.{source.module}")
            return
        vars(module).update(__file__=source.filename, __builtins__=vars(self.surroundings.builtins))
        if name in self.given:
            exec(compile(source.text, source.filename, "exec", dont_inherit=True), vars(module))
        else:
            self._run(source, module)

    def _run(self, source: Source, module: ModuleType) -> None:
        code = self._code(source)
        if isinstance(code, Problem):
            self.problems[source.module] = code
            return
        tripped_before, self.surroundings.tripped = self.surroundings.tripped, None
        stop: BaseException | None = None
        try:
            exec(code, vars(module))
        except Interrupted:
            raise
        except BaseException as error:
            stop = error
        stop = self.surroundings.tripped or stop
        self.surroundings.tripped = tripped_before
        self.after_import()
        if stop is not None:
            self.problems[source.module] = import_problems.explain(stop, source, self)
            if marked_task(stop):
                self._markers[source.module] = stop
        elif source.filename in self._cuts:
            self.problems[source.module] = self._cuts[source.filename].problem

    def _code(self, source: Source) -> CodeType | Problem:
        if source.fault:
            return source.fault
        if cut := self._cuts.get(source.filename):
            tree = ast.parse(source.text)
            tree.body = [node for node in tree.body if (node.end_lineno or 0) < cut.line]
            return compile(tree, source.filename, "exec", dont_inherit=True)
        if source.compiled:
            code: CodeType = marshal.loads(source.compiled)
            return code
        return compile_source(source.text, source.path, source.filename)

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
        if top not in sys.stdlib_module_names:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        module = self.surroundings.modules.get(name) or builtins.__import__(
            name, globals, locals, fromlist
        )
        self.on_standard_import(module)
        return module
