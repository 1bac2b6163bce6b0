"""Runs the top level of test files, on the student's modules or on placeholders."""

import __future__

import ast
import builtins
import copy
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

from ...checks.active import context
from ...checks.showing import backstage, show_error
from ...checks.signals import Blocked, Missing
from ...course.decoding import read_text
from ...errors import GraderFault
from . import expectations
from .fixtures import fixture
from .placeholder import Placeholder
from .rewriting import Assertions, PatchTargets

VIEW = "oopdeck_modules"  # a module whose attributes are the modules that a test would import
NOT_FROM_A_STUDENT = ("_", "setup", "teardown", "pytestmark")  # which would steer the tests


class TestFile:
    """One file, compiled a top-level statement at a time, so that one can fail by itself."""

    def __init__(self, path: Path) -> None:
        self.path = path
        text = read_text(path)
        flags = __future__.annotations.compiler_flag if "import annotations" in text else 0
        self.statements: list[tuple[CodeType, list[str]]] = []
        try:
            self.tree: ast.Module = Assertions().visit(ast.parse(text, str(path)))
            body = PatchTargets().visit(copy.deepcopy(self.tree)).body
            tests = {name for node in body for name in _names_bound(node) if name[:4] == "test"}
            for whole in (node for node in body if not _runs_the_tests(node, tests)):
                for node in _one_name_at_a_time(whole):
                    code = compile(ast.Module([node], []), str(path), "exec", flags, True)
                    self.statements.append((code, _names_bound(node)))
        except (SyntaxError, ValueError) as error:
            raise GraderFault(f"{path} cannot be collected: {show_error(error)}") from error


class Names(dict[str, Any]):
    """A file's built-in names. One that its top level failed to make raises that failure again."""

    def __init__(self, names: Mapping[str, Any]) -> None:
        super().__init__(names)
        self.failures: dict[str, BaseException] = {}
        self.last_resort: Callable[[str], Any] | None = None  # after `from solution import *`

    def __missing__(self, name: str) -> Any:
        if name in self.failures:
            raise self.failures[name]
        if self.last_resort:
            return self.last_resort(name)
        raise KeyError(name)


class Loading:
    """One run of a suite's files. `solution` gives the student's module for each plain name."""

    def __init__(
        self, name: str, files: Mapping[str, TestFile], solution: Mapping[str, str]
    ) -> None:
        self._name = name
        self._files = files
        self._solution = solution
        self._loaded: dict[str, ModuleType] = {}
        self._builtins = vars(builtins)

    def module(self, stem: str) -> ModuleType:
        if stem not in self._loaded:
            module = self._loaded[stem] = ModuleType(self._name)
            names = Names(self._builtins)
            names["__import__"] = self._import
            names["_patch_target"] = _patch_target
            names["expect_all"] = expectations.expect_all
            names["expect_method"] = expectations.expect_method
            file = self._files[stem]
            vars(module).update(__builtins__=names, __file__=str(file.path))
            vars(module)["expect_error"] = expectations.ExpectError
            for code, bound in file.statements:
                self._run(code, bound, vars(module))
        return self._loaded[stem]

    def _import(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> Any:
        top, last = name.partition(".")[0], name.rpartition(".")[2]
        if name == last or (fromlist and top not in sys.stdlib_module_names):
            if last in self._solution:
                return self._from_solution(self._solution[last], fromlist or (), globals)
            if last in self._files:
                return self.module(last)
        if fromlist and top not in sys.stdlib_module_names and set(fromlist) <= set(self._solution):
            return SimpleNamespace(**{each: self._import(each) for each in fromlist})
        if name == "pytest":
            return _pytest(self._import)
        return self._from_library(name, fromlist or ())

    def _run(self, code: CodeType, bound: list[str], namespace: dict[str, Any]) -> None:
        raise NotImplementedError

    def _from_solution(self, module: str, names: Sequence[str], namespace: Any) -> Any:
        raise NotImplementedError

    def _from_library(self, name: str, names: Sequence[str]) -> Any:
        return builtins.__import__(name, fromlist=names)


class OnPlaceholders(Loading):
    """For listing the tests, which must be the same whatever a student has written."""

    def __init__(
        self, name: str, files: Mapping[str, TestFile], solution: Mapping[str, str]
    ) -> None:
        super().__init__(name, files, solution)
        self.uses: list[bool] = []
        self._anything = Placeholder(self.uses)

    def _run(self, code: CodeType, bound: list[str], namespace: dict[str, Any]) -> None:
        uses = len(self.uses)
        try:
            exec(code, namespace)
        except GraderFault:
            raise
        except BaseException as error:
            holds_tests = any("test" in name.lower() for name in bound) and any(
                isinstance(constant, CodeType) for constant in code.co_consts
            )
            needs_solution = len(self.uses) > uses or any(
                namespace.get(name) is self._anything for name in code.co_names
            )
            if holds_tests or not needs_solution or isinstance(error, KeyboardInterrupt):
                raise GraderFault(
                    f"{code.co_filename} cannot be collected: {show_error(error)}"
                ) from error
            namespace.update(dict.fromkeys(bound, self._anything))

    def _from_solution(self, module: str, names: Sequence[str], namespace: Any) -> Any:
        if "*" not in names:
            return self._anything
        namespace["__builtins__"].last_resort = lambda name: self._anything
        return SimpleNamespace()


class OnTheStudentsCode(Loading):
    """For one check. The tests share the student's `input`, `time` and so on, to patch them.

    `asked` has the names that the tasks write.
    """

    def __init__(
        self,
        name: str,
        files: Mapping[str, TestFile],
        solution: Mapping[str, str],
        asked: Collection[str],
    ) -> None:
        super().__init__(name, files, solution)
        self._asked = asked
        self._builtins = context().student_builtins()
        self._imported: dict[str, str] = {}  # the module of each of the student's names
        view = sys.modules[VIEW] = ModuleType(VIEW)
        vars(view)["__getattr__"] = self._in_view

    def _in_view(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self._import(name)

    def _run(self, code: CodeType, bound: list[str], namespace: dict[str, Any]) -> None:
        try:
            _run_out_of_view(code, namespace)
        except (Exception, Blocked, Missing) as error:
            if not bound:
                raise
            for name in bound:
                _note_failure(namespace, name, error)

    def _from_solution(self, module: str, names: Sequence[str], namespace: Any) -> Any:
        lookup = context().lookup
        if "*" in names:
            return self._all_of(module, namespace)
        if names:
            return SimpleNamespace(**{name: self._value(module, name) for name in names})
        return sys.modules[lookup(module, "__name__")]

    def _all_of(self, module: str, namespace: dict[str, Any]) -> SimpleNamespace:
        """For `import *`. The student's own `list` or `math` must not replace the test's."""
        lookup, known = context().lookup, namespace["__builtins__"]
        known.last_resort = lambda name: lookup(module, name)
        found = {}
        for name, value in _names_in(module).items():
            is_free = name not in known and name not in namespace
            if name in self._asked or (is_free and not name.lower().startswith(NOT_FROM_A_STUDENT)):
                found[name] = value
        for name in self._asked:
            is_hidden = name in known and name not in found and name not in namespace
            if is_hidden and not any(name in _names_in(each) for each in self._solution.values()):
                try:
                    lookup(module, name)
                except (Exception, Blocked, Missing) as error:
                    _note_failure(namespace, name, error)  # or Python's own `max` would be tested
        return SimpleNamespace(**found)

    def _value(self, module: str, name: str) -> Any:
        """Not by `lookup` if it can be helped, which would say that every check needs the name."""
        self._imported[name] = module
        with suppress(Blocked, KeyError):
            return vars(context().module(module))[name]
        return context().lookup(module, name)

    def note_use(self, names: Sequence[str]) -> None:
        for name in self._imported.keys() & set(names):
            with suppress(Exception, Blocked, Missing):
                context().lookup(self._imported[name], name)

    def _from_library(self, name: str, names: Sequence[str]) -> Any:
        top = name.partition(".")[0]
        if top in sys.stdlib_module_names and top != "unittest":
            return self._builtins["__import__"](name, {}, None, names)
        return super()._from_library(name, names)


def _names_in(module: str) -> dict[str, Any]:
    with suppress(Blocked):
        return vars(context().module(module))
    return {}


def _note_failure(namespace: dict[str, Any], name: str, error: BaseException) -> None:
    namespace.pop(name, None)
    namespace["__builtins__"].pop(name, None)
    namespace["__builtins__"].failures[name] = error


@backstage
def _run_out_of_view(code: CodeType, namespace: dict[str, Any]) -> None:
    """A trace leaves out a file's top level, which works for every test."""
    exec(code, namespace)


def _pytest(load: Callable[[str], Any]) -> ModuleType:
    """pytest, but for `fixture`, whose result only pytest's own session can read."""
    import pytest

    module = ModuleType("pytest")
    vars(module).update(fixture=fixture, __getattr__=lambda name: getattr(pytest, name))
    vars(module)["importorskip"] = lambda name, *_, **__: load(name)
    return module


def _runs_the_tests(node: ast.stmt, tests: Collection[str]) -> bool:
    """A line that makes the file a script. Run for each check, it would tie each to all."""
    if not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)):
        return False
    return ast.unparse(node.value.func) in ("unittest.main", "pytest.main", "print", *tests)


def _patch_target(target: object) -> object:
    return f"{VIEW}.{target}" if isinstance(target, str) else target


def _one_name_at_a_time(node: ast.stmt) -> list[ast.stmt]:
    if not isinstance(node, ast.ImportFrom):
        return [node]
    parts = (ast.ImportFrom(node.module, [name], node.level) for name in node.names)
    return [ast.copy_location(part, node) for part in parts]


def _names_bound(node: ast.AST) -> list[str]:
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return [node.name]
    if isinstance(node, ast.alias):
        return [(node.asname or node.name).partition(".")[0]]
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return [node.id]
    return [name for child in ast.iter_child_nodes(node) for name in _names_bound(child)]
