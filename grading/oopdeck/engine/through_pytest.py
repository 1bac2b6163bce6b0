"""Runs the checks of a suite that needs pytest: for fixtures, marks, or a bare `assert`."""

import os
import sys
import tempfile
from collections.abc import Callable, Generator
from functools import partial
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Any

import pytest

from ..checks.showing import show
from ..checks.signals import Mismatch
from ..errors import GraderFault
from .suite_modules import Entry, check_of, imported

OPTIONS = "-s --disable-plugin-autoload --tb=no --import-mode=importlib".split()
UNWANTED = "cacheprovider faulthandler junitxml stepwise threadexception unraisableexception"
Use = Callable[[dict[str, list[Entry]]], None]


def with_cases(modules: dict[str, Path], use: Use) -> None:
    folder = os.path.commonpath([file.parent for file in modules.values()][:1])
    options = [*OPTIONS, *(f"-pno:{name}" for name in UNWANTED.split()), "-c", os.devnull]
    options += [f"--rootdir={folder}", f"--confcutdir={folder}", f"--log-file={os.devnull}"]
    bridge = _Bridge(modules, use)
    streams = sys.stdout, sys.stderr
    # With no folder of its own for `tmp_path`, pytest would clear out those of the user's own runs.
    scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    with Path(os.devnull).open("w", encoding="utf-8") as nowhere, scratch:
        options.append(f"--basetemp={Path(scratch.name, 'fixtures')}")
        sys.stdout = sys.stderr = nowhere
        try:
            pytest.main(options + [str(file) for file in modules.values()], plugins=[bridge])
        finally:
            sys.stdout, sys.stderr = streams
    if bridge.error or not bridge.has_run:
        raise bridge.error or GraderFault(f"pytest could not collect {', '.join(modules)}.")


class EachName:
    """Gives a `check_each` function its cases."""

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if tasks := getattr(metafunc.function, "tasks", None):
            metafunc.parametrize("name", list(tasks))


class _Bridge(EachName):
    """A plugin that hands pytest's loop over the tests to the engine."""

    def __init__(self, modules: dict[str, Path], use: Use) -> None:
        self.error: BaseException | None = None
        self.has_run = False
        self._names = {file: name for name, file in modules.items()}
        self._use = use
        self._stopped_by: BaseException | None = None
        self._compared: tuple[str, object, object] | None = None

    def pytest_pycollect_makemodule(self, module_path: Path, parent: pytest.Collector) -> Any:
        collector = pytest.Module.from_parent(parent, path=module_path)
        name = self._names.get(module_path)
        if name is None:
            return collector
        # pytest's own finder, which is first while it runs, rewrites a suite's `assert`s.
        spec = sys.meta_path[0].find_spec(module_path.stem, [str(module_path.parent)])
        if isinstance(getattr(sys.modules.get(name), "__loader__", None), SourceFileLoader):
            del sys.modules[name]  # a diagnosis imported it first, with its `assert`s as they are
        try:
            collector.obj = imported(name, module_path, spec and spec.loader)
        except GraderFault as fault:
            self.error = fault
        return collector

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        found: dict[str, list[Entry]] = {name: [] for name in self._names.values()}
        for item in session.items:
            parameters = getattr(getattr(item, "callspec", None), "params", {})
            check = check_of(getattr(item, "function", None), item.name, parameters)
            found[self._names[item.path]].append((item.name, check, partial(self._run, item)))
        self.has_run = True
        try:
            if not self.error:
                self._use(found)
        except BaseException as error:
            self.error = error
        return True

    def _run(self, item: pytest.Item) -> None:
        self._stopped_by = self._compared = None
        item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        if self._stopped_by:
            raise self._in_our_words(self._stopped_by)

    def _in_our_words(self, error: BaseException) -> BaseException:
        if isinstance(error, pytest.fail.Exception):
            plain = Mismatch(None, None, str(error).replace("DID NOT RAISE", "no"), "a pass")
        elif type(error) is AssertionError and self._compared:
            operator, got, expected = self._compared
            wanted = show(expected) if operator == "==" else f"{operator} {show(expected)}"
            plain = Mismatch(got, expected, show(got), wanted)
        else:
            return error
        return plain.with_traceback(error.__traceback__)

    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
        self._compared = op, left, right

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_setup(self) -> Generator[None, None, None]:
        yield from self._keeping_the_error()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self) -> Generator[None, None, None]:
        yield from self._keeping_the_error()

    def _keeping_the_error(self) -> Generator[None, None, None]:
        """Even KeyboardInterrupt, at which pytest would leave its fixtures standing."""
        try:
            yield
        except BaseException as error:
            self._stopped_by = self._stopped_by or error
            pytest.skip("the engine reports this")
