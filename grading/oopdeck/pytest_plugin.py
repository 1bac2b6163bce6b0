"""Lets plain `pytest` run the graded suites, with the engine's outcome for each failure."""

import sys
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path

import pytest

from .course import Stage, find_course
from .engine.forbidden import unless_forbidden
from .engine.history import History
from .engine.sandbox.context import Context
from .engine.sandbox.monitor import Monitor
from .engine.suite_modules import check_of
from .engine.through_pytest import EachName
from .errors import OopdeckError
from .result import CheckResult, StageResult
from .submission import read_given, read_reference, read_submission
from .tutor.outcome import paragraphs

SECONDS_PER_CHECK = 60  # for what the engine cannot stop, such as a wait for ever


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--code",
        help="the folder of stages that the graded suites test "
        "(default: solutions/ if there is one, or else stages/)",
    )


def pytest_configure(config: pytest.Config) -> None:
    if chosen := config.getoption("code"):
        places = [config.invocation_params.dir / chosen, config.rootpath / chosen]
    else:
        places = [config.rootpath / "solutions", config.rootpath / "stages"]
    folder = next((place for place in places if place.is_dir()), places[-1])
    try:
        config.pluginmanager.register(_Host(config, folder))
    except OopdeckError as error:
        raise pytest.UsageError(str(error)) from error


class _Host(EachName):
    def __init__(self, config: pytest.Config, folder: Path) -> None:
        self._course = course = find_course(start=config.rootpath)
        self._submission = read_submission(course, folder)
        monitor = Monitor()
        monitor.can_debug = sys.stdout.isatty()
        self._context = Context(course, read_given(course), monitor).__enter__()
        config.add_cleanup(self._context.__exit__)
        self._context.loader.leaves_tests_to_pytest = True
        self._history = History()
        self._results: dict[str, StageResult] = {}
        self._notes: dict[str, None] = {}
        self._use_their_code()

    def _use_their_code(self) -> None:
        context = self._context
        context.scratch, context.loader.home = None, self._submission.root
        context.guard.history, context.guard.is_experiment = self._history, False
        context.loader.use(self._submission.sources)

    def pytest_report_header(self, config: pytest.Config) -> str:
        code = self._submission.root
        whose = "the reference" if code.name == "solutions" else "your code"
        with suppress(ValueError):
            code = code.relative_to(config.rootpath.resolve())
        return f"oopdeck: the graded suites test {whose}, in {code.as_posix()}/"

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        names = [stage.test_folder.name for stage in self._course.stages if stage.has_plain_tests]
        return (collection_path.parent.name == "graded" and collection_path.name in names) or None

    def pytest_pycollect_makemodule(self, module_path: Path, parent: pytest.Collector) -> object:
        """An instructor's ordinary tests import the solution, so the engine has to load them."""
        for stage in self._course.stages:
            if stage.has_plain_tests and stage.suite.name == module_path.name:
                collector = pytest.Module.from_parent(parent, path=module_path)
                name = f"graded.{module_path.stem}"
                collector.obj = self._context.suites.module(stage, name, stage.suite)
                collector.obj.__package__ = "graded"
                return collector
        return None

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        for item in items:
            if hasattr(getattr(item, "function", None), "check"):
                item.add_marker(pytest.mark.timeout(SECONDS_PER_CHECK))

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        for note in self._notes:
            terminalreporter.write_line(f"oopdeck: {note}")

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, None, None]:
        parameters = getattr(getattr(item, "callspec", None), "params", {})
        check = check_of(getattr(item, "function", None), item.name, parameters)
        stage = next((s for s in self._course.stages if s.suite.name == item.path.name), None)
        if check is None or stage is None:
            return (yield)
        for earlier in self._course.foundations(stage):
            self._context.reference = {
                **self._context.reference,
                **read_reference(self._course, earlier),
            }
        self._context.loader.forget()
        with (
            self._context.loader.taking_tests_from_pytest(),
            self._context.fresh_start(),
            self._context.guarding(check.seconds) as stopped,
        ):
            yield
            if check.task in (task.id for task in stage.tasks if task.forbids):
                unless_forbidden(stage, stage.task(check.task), lambda: None)
        if not stopped:
            return None
        if isinstance(stopped[0], pytest.skip.Exception):
            raise stopped[0]
        marked = self._marked(stage, item)
        result = next((each for each in marked.checks if each.id == check.id), None)
        if result is None:
            raise stopped[0]
        item.user_properties.append(("oopdeck", result.to_json()))
        if result.status == "passed":
            return self._note_why_it_passes(marked, result)
        heading = f"Task {check.task}, {result.status}: {check.title}\n{result.where}"
        pytest.fail(paragraphs(heading, result.message, result.diagnosis or ""), pytrace=False)

    def _marked(self, stage: Stage, item: pytest.Item) -> StageResult:
        """The whole stage is marked once, since one task's mistake bears on the others."""
        from .engine.local import LocalHost
        from .engine.scoring.marking import Marking

        if stage.id not in self._results:
            context = self._context
            context.suites.package = item.module.__package__  # type: ignore[attr-defined]
            host = LocalHost(context, is_entered=True)
            try:
                with (
                    context.loader.taking_tests_from_pytest(),
                    host.visit(self._submission.root) as ask,
                ):
                    marking = Marking(self._course, self._submission, ask, quick=False)
                    self._results[stage.id] = next(marking.mark([stage])).result
            finally:
                self._use_their_code()
        return self._results[stage.id]

    def _note_why_it_passes(self, stage: StageResult, check: CheckResult) -> None:
        carried = next(task.carried for task in stage.tasks if task.id == check.task)
        if mend := f"task {carried}" if carried else stage.mend:
            self._notes[f"task {check.task} passes once {mend} is fixed, and counts as passed"] = (
                None
            )
