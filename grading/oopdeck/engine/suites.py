"""Finds a stage's checks and diagnoses. pytest is imported only for a suite that needs it."""

import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import FunctionType, ModuleType
from typing import NamedTuple

from ..checks.declare import Check, Diagnosis
from ..course import Course, Stage
from ..course.decoding import read_text
from ..errors import GraderFault
from .suite_modules import Entry, check_of, imported

PACKAGE, PRIVATE = "graded", "private"
# Only pytest can say what the two sides of a bare `assert` were.
NEEDS_PYTEST = re.compile(r"(?m)^(import pytest|from pytest|class Test|[ \t]+assert\b)")


class Case(NamedTuple):
    check: Check
    run: Callable[[], object]


class Suites:
    def __init__(self, course: Course) -> None:
        self.package = PACKAGE  # under pytest, the one that it has collected
        self._course = course
        self._plain: dict[str, list[Case] | None] = {}
        self._diagnoses: dict[str, list[Diagnosis]] = {}

    def with_cases(self, stage: Stage, use: Callable[[list[Case]], None]) -> None:
        """Call `use` with the stage's checks, which can be run until it returns."""
        cases = self.plain_cases(stage)
        if cases is None:
            from .through_pytest import with_cases

            modules = self._modules(stage)
            ordinary = {n: file for n, file in modules.items() if self._is_ordinary(stage, file)}
            ready = {n: list(_cases(_tests(self.module(stage, n, f)))) for n, f in ordinary.items()}
            rest = {name: file for name, file in modules.items() if name not in ordinary}
            with_cases(rest, lambda found: use(_validated(stage, ready | found)))
        else:
            use(cases)

    def plain_cases(self, stage: Stage) -> list[Case] | None:
        """None if any of them needs pytest."""
        if stage.id not in self._plain:
            modules = self._modules(stage)
            cases = None
            if all(self._is_ordinary(stage, f) or not _needs_pytest(f) for f in modules.values()):
                tests = {n: _tests(self.module(stage, n, file)) for n, file in modules.items()}
                if all(map(_takes_no_fixture, sum(tests.values(), []))):
                    found = {name: list(_cases(functions)) for name, functions in tests.items()}
                    cases = _validated(stage, found)
            self._plain[stage.id] = cases
        return self._plain[stage.id]

    def module(self, stage: Stage, name: str, file: Path) -> ModuleType:
        """One of the stage's files of checks, as the module `name`."""
        if name not in sys.modules and self._is_ordinary(stage, file):
            from .plain_tests.suite import PlainSuite

            sys.modules[name] = ModuleType(name)  # where a dataclass in the file looks for it
            try:
                PlainSuite(self._course, stage, file, name).add_checks(sys.modules[name])
            except BaseException:
                del sys.modules[name]
                raise
        return imported(name, file)

    def _is_ordinary(self, stage: Stage, file: Path) -> bool:
        """Whether it is an ordinary test file, which imports the solution by its plain name."""
        if file != stage.private_suite:
            return stage.has_plain_tests
        stems = "|".join(name.removesuffix(".py") for name in stage.files)
        text = read_text(file)
        is_imported = re.search(rf"(?m)^\s*(from|import) ({stems})\b", text) is not None
        return "StudentCode" not in text and (is_imported or stage.has_plain_tests)

    def diagnoses(self, stage: Stage) -> list[Diagnosis]:
        if stage.id not in self._diagnoses:
            self._diagnoses[stage.id] = []
            for folder in self._folders(self.package):
                if (file := folder / "diagnoses" / f"{stage.id}.py").is_file():
                    self._make_package(f"{self.package}.diagnoses", self._diagnosis_folders())
                    module = imported(f"{self.package}.diagnoses.{stage.id}", file)
                    marked = (v for v in vars(module).values() if isinstance(v, FunctionType))
                    own = (v for v in marked if v.__module__ == module.__name__)
                    found = [vars(v)["diagnosis"] for v in own if "diagnosis" in vars(v)]
                    self._diagnoses[stage.id] = found
        return self._diagnoses[stage.id]

    def _modules(self, stage: Stage) -> dict[str, Path]:
        homes = [self._course.suites, *(each.suite.parent for each in self._course.stages)]
        self._make_package(self.package, list(dict.fromkeys(homes)))
        files = (folder / stage.suite.name for folder in self._folders(self.package))
        file = next((file for file in files if file.is_file()), None)
        if file is None:
            raise GraderFault(f"There is no {stage.suite}.")
        modules = {f"{self.package}.{file.stem}": file}
        if stage.private_suite:
            name = f"{self.package}.{stage.private_suite.stem}_{PRIVATE}"
            modules[name] = stage.private_suite
        return modules

    def _diagnosis_folders(self) -> list[Path]:
        return [folder / "diagnoses" for folder in self._folders(self.package)]

    def _folders(self, package: str) -> list[Path]:
        return list(map(Path, sys.modules[package].__path__)) if package in sys.modules else []

    def _make_package(self, name: str, folders: list[Path]) -> None:
        if name not in sys.modules:
            package = sys.modules[name] = ModuleType(name)
            package.__path__ = list(map(str, folders))


def _needs_pytest(file: Path) -> bool:
    has_conftest = (file.parent / "conftest.py").is_file()
    return has_conftest or bool(NEEDS_PYTEST.search(read_text(file)))


def _tests(module: ModuleType) -> list[tuple[str, FunctionType]]:
    named = vars(module).items()
    return [(n, test) for n, test in named if n.startswith("test") and type(test) is FunctionType]


def _takes_no_fixture(named: tuple[str, FunctionType]) -> bool:
    test = named[1]
    wanted = test.__code__.co_argcount - len(test.__defaults__ or ())
    is_marked = {"pytestmark", "__wrapped__"} & vars(test).keys()
    return wanted == ("tasks" in vars(test)) and not is_marked


def _cases(tests: list[tuple[str, FunctionType]]) -> Iterator[Entry]:
    for name, test in tests:
        for each in vars(test).get("tasks", ()):
            check_id = f"{name}[{each}]"
            yield check_id, check_of(test, check_id, {"name": each}), partial(test, name=each)
        if "tasks" not in vars(test):
            yield name, check_of(test, name, {}), test


def _validated(stage: Stage, found: dict[str, list[Entry]]) -> list[Case]:
    """A private check is numbered, since its name and its id may hold its inputs."""
    cases = []
    for module, entries in found.items():
        for number, (name, check, run) in enumerate(entries, start=1):
            if check is None:
                raise GraderFault(f"{name} has no @check(...) to say which task it counts for")
            if module.endswith(f"{stage.id}_{PRIVATE}"):
                check = replace(check, id=f"{PRIVATE}-{number}", is_private=True)
            cases.append(Case(check, run))
    tasks = [task.id for task in stage.tasks]
    for task in sorted(set(tasks) ^ {case.check.task for case in cases}):
        fault = "has no checks" if task in tasks else "is not in the rubric"
        raise GraderFault(f"{stage.suite.name}: task {task} {fault}")
    return [_with_its_rules(stage, case) for case in cases]


def _with_its_rules(stage: Stage, case: Case) -> Case:
    task = stage.task(case.check.task)
    if not task.forbids:
        return case
    from .forbidden import unless_forbidden

    return Case(case.check, partial(unless_forbidden, stage, task, case.run))
