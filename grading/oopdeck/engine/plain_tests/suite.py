"""A stage's ordinary test files, as a module of checks like any other suite's."""

import ast
import inspect
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from ...checks.declare import Check
from ...checks.scripts import SCRIPTS
from ...checks.signals import Mismatch
from ...course import Course, Stage
from ...errors import GraderFault
from .collecting import Test, tests_in
from .loading import OnPlaceholders, OnTheStudentsCode, TestFile
from .running import run_case
from .scripts import Scripts

MOST_CASES = 100  # a test with more is one check
THE_REST = "*"  # in the last task, where a rubric lists no test by name


class Listed(NamedTuple):
    stem: str  # of its file
    path: str  # such as TestBank.test_deposit
    name: str  # the shortest that is its own, as a rubric has it
    test: Test  # on placeholders

    @property
    def title(self) -> str:
        return _title_and_why(self.test)[0]


class Place(NamedTuple):
    """Which of a test's cases a check runs."""

    number: int
    among: int


class PlainSuite:
    """`file` is the stage's suite, which brings those of its folder, or else its private one."""

    def __init__(self, course: Course, stage: Stage, file: Path, name: str) -> None:
        self._stage, self._name = stage, name
        self._is_private = file == stage.private_suite
        helpers = sorted(stage.test_folder.glob("*.py"))
        if self._is_private:
            helpers += sorted(
                p for p in file.parent.glob("*.py") if not p.name.startswith("test_s")
            )
        self._files = {path.stem: TestFile(path) for path in [file, *helpers]}
        self._stems = [file.stem]
        if not self._is_private:
            self._stems += [path.stem for path in helpers if not self._is_a_helper(path.stem)]
        self._solution = {
            module.partition(".")[2]: module
            for each in course.with_foundations([stage])
            for module in each.modules
        }
        tasks = (task for each in course.with_foundations([stage]) for task in each.tasks)
        self._asked = dict.fromkeys(name.partition(".")[0] for t in tasks for name in t.writes)
        self._scripts = Scripts(self._files, self._solution)

    def _is_a_helper(self, stem: str) -> bool:
        """Any tests in such a file count only through the file that imports them."""
        trees = (file.tree for file in self._files.values())
        imported = {
            (getattr(node, "module", None) or getattr(node, "name", "")).rpartition(".")[2]
            for tree in trees
            for node in ast.walk(tree)
            if isinstance(node, ast.ImportFrom | ast.alias)
        }
        return stem == "conftest" or (stem in imported and "test" not in stem)

    def add_checks(self, module: ModuleType) -> None:
        listing = OnPlaceholders(self._name, self._files, self._solution)
        tests = self._list(listing)
        for listed in tests:
            for check, place in self._checks(listed, listing):
                vars(module)[check.id] = self._as_function(listed, check, place)
        if not self._is_private:
            self._require_listed_tests(tests)

    def _list(self, listing: OnPlaceholders) -> list[Listed]:
        found = [
            (stem, path, test)
            for stem in self._stems
            for path, test in tests_in(vars(listing.module(stem)), self._shared(listing))
        ]
        names = Counter(test.name for _, _, test in found)
        paths = Counter(path for _, path, _ in found)
        listed = []
        for stem, path, test in found:
            name = path if paths[path] == 1 else f"{stem}.{path}"
            listed.append(Listed(stem, path, test.name if names[test.name] == 1 else name, test))
        return listed

    def _shared(self, loading: OnPlaceholders | OnTheStudentsCode) -> dict[str, Any]:
        return vars(loading.module("conftest")) if "conftest" in self._files else {}

    def _checks(
        self, listed: Listed, listing: OnPlaceholders
    ) -> Iterator[tuple[Check, Place | None]]:
        """One for each case; or one for all, if the student's code could change their number."""
        test = listed.test
        if test.is_skipped:
            return
        function = inspect.unwrap(test.function)
        if inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
            raise GraderFault(f"{listed.name} is async or yields, so its body would never run.")
        try:
            cases = test.cases()
        except GraderFault as fault:
            raise GraderFault(f"{listed.name}: {fault}") from None
        title, why = _title_and_why(test)
        declared: Check | None = getattr(test.function, "check", None)
        task = declared.task if declared else self._task_of(listed)
        about, seconds = (declared.about, declared.seconds) if declared else (None, None)
        group = listed.name.rpartition(".")[0]
        check_id = f"{test.name}[{group}]" if group else test.name
        if len(cases) == 1 or len(cases) > MOST_CASES or any(listing.uses):
            yield Check(check_id, task, title, why, about, seconds), None
            return
        for number, case in enumerate(cases):
            label = case.label if case.label and not self._is_private else f"case {number + 1}"
            case_id, case_title = f"{check_id}[{number + 1}]", f"{title} ({label})"
            yield Check(case_id, task, case_title, why, about, seconds), Place(number, len(cases))

    def _task_of(self, listed: Listed) -> str:
        """A test that no task lists counts for the last, by which all the code is written."""
        tasks = self._stage.tasks
        for names in ({listed.name}, _names_of(listed)):
            for task in tasks:
                if names.intersection(task.tests):
                    return task.id
        return tasks[-1].id

    def _require_listed_tests(self, tests: list[Listed]) -> None:
        known = {name for listed in tests for name in _names_of(listed)}
        for number, task in enumerate(self._stage.tasks, start=1):
            for name in task.tests:
                if name not in known and name != THE_REST:
                    rubric = f"grading/rubrics/{self._stage.id}.toml"
                    raise GraderFault(f"{rubric}: tasks[{number}].tests: there is no test {name}")

    def _as_function(self, listed: Listed, check: Check, place: Place | None) -> Callable[[], None]:
        def run() -> None:
            self._run(listed, check, place)

        vars(run).update(check=check, listed=listed)
        return run

    def _run(self, listed: Listed, check: Check, place: Place | None) -> None:
        for file in self._files.values():
            SCRIPTS[str(file.path)] = self._scripts.function_at
        loading = OnTheStudentsCode(self._name, self._files, self._solution, self._asked)
        namespace = vars(loading.module(listed.stem))
        outermost, *inner = listed.path.split(".")
        if outermost not in namespace:
            namespace["__builtins__"][outermost]  # raises what stopped its definition
        owner = namespace[outermost] if inner else None
        for name in inner[:-1]:
            owner = getattr(owner, name)
        test = Test(namespace, self._shared(loading), owner, listed.test.name)
        try:
            cases = test.cases()
        except GraderFault:  # the student's code stopped the definition of a fixture
            raise next(iter(namespace["__builtins__"].failures.values())) from None
        if not cases:
            raise Mismatch(None, None, "no values to try", "some values to try")
        loading.note_use(inspect.unwrap(test.function).__code__.co_names)
        if place and place.among == len(cases):  # or else the solution's values made others
            cases = [cases[place.number]]
        for case in cases:
            try:
                run_case(test, case, check, partial(self._scripts.note, case))
            except Exception as error:
                self._scripts.note_error(error)
                raise


def _names_of(listed: Listed) -> set[str]:
    return {listed.test.name, listed.path, f"{listed.stem}.{listed.path}"}


def _title_and_why(test: Test) -> tuple[str, str]:
    text = inspect.cleandoc(test.function.__doc__ or "") or _in_words(test.name)
    title, _, why = text.partition("\n\n")
    return " ".join(title.split()).removesuffix("."), " ".join(why.split())


def _in_words(name: str) -> str:
    """Makes "Single deposit" of test_single_deposit or testSingleDeposit."""
    words = name.removeprefix("test").strip("_")
    if "_" not in name:
        words = re.sub(r"(?<=[a-z])[A-Z]", lambda capital: f" {capital[0].lower()}", words)
    words = words.replace("_", " ")
    return words[:1].upper() + words[1:] or name
