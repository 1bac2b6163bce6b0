"""Runs one case of one test, with all that is set up for it."""

import builtins
import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from ...checks.active import context
from ...checks.declare import Check
from ...checks.showing import tidy
from ...checks.signals import Mismatch
from . import fixtures
from .collecting import Case, Test
from .expectations import is_pytest_outcome

# The names of a function that sets up, and of the one that undoes it.
AROUND_A_FILE = [("setUpModule", "tearDownModule"), ("setup_module", "teardown_module")]
AROUND_A_FUNCTION = [("setup_function", "teardown_function")]
AROUND_A_CLASS = [("setUpClass", "tearDownClass"), ("setup_class", "teardown_class")]
AROUND_A_METHOD = [("setUp", "tearDown"), ("setup_method", "teardown_method")]


def run_case(
    test: Test, case: Case, check: Check, on_ready: Callable[[list[Callable[..., Any]]], None]
) -> None:
    """`on_ready` is given the functions that have set things up, just before the test begins."""
    undo = ExitStack()
    try:
        with _failing_plainly():
            undo.enter_context(_typing_from_stdin())
            _Run(test, check, undo).run(case, on_ready)
    except BaseException:
        with suppress(Exception, Mismatch):  # the first failure is the one to tell
            undo.close()
        raise
    undo.close()


class _Run:
    def __init__(self, test: Test, check: Check, undo: ExitStack) -> None:
        self._test, self._check, self._undo = test, check, undo
        self._steps: list[Callable[..., Any]] = []

    def run(self, case: Case, on_ready: Callable[[list[Callable[..., Any]]], None]) -> None:
        test, owner = self._test, None
        self._set_up(test.namespace.get, AROUND_A_FILE)
        if test.owner is None:
            self._set_up(test.namespace.get, AROUND_A_FUNCTION)
        else:
            self._undo.callback(getattr(test.owner, "doClassCleanups", _nothing))
            self._set_up(lambda name: getattr(test.owner, name, None), AROUND_A_CLASS)
            owner = test.owner(test.name) if test.is_unittest else test.owner()
            self._undo.callback(getattr(owner, "doCleanups", _nothing))
            self._set_up(lambda name: getattr(owner, name, None), AROUND_A_METHOD)
        values = dict(case.values)
        for each in test.fixtures_for(case):
            self._follow(each.function)
            param = case.params.get(each.name)
            values[each.name] = fixtures.make(each, values, owner, param, self._undo)
        function = getattr(owner, test.name) if owner else test.function
        on_ready(list(self._steps))
        self._follow(function)
        if function(**{name: values.get(name) for name in test.arguments}) is False:
            raise Mismatch(False, True, "False", "True")  # it has `return` in place of `assert`

    def _set_up(self, find: Callable[[str], Any], pairs: list[tuple[str, str]]) -> None:
        for first, last in pairs:
            if set_up := find(first):
                self._follow(set_up)
                self._call(set_up)
            if tear_down := find(last):
                self._undo.callback(self._call, tear_down)

    def _call(self, function: Callable[..., Any]) -> None:
        """pytest's own kinds may ask for the test as an argument."""
        if fixtures.arguments_of(function, inspect.ismethod(function)):
            function(self._test.function)
        else:
            function()

    def _follow(self, function: Callable[..., Any]) -> None:
        """Transcripts and traces know a check's frame by a marked function in its globals."""
        plain = getattr(function, "__func__", function)
        inner = inspect.unwrap(plain)
        if inner.__globals__["__name__"] == self._test.namespace["__name__"]:
            self._steps.append(inner)
            marked = inner.__globals__.setdefault(inner.__name__, plain)
            if inspect.isfunction(marked):
                vars(marked)["check"] = self._check


def _nothing() -> None:
    pass


@contextmanager
def _failing_plainly() -> Iterator[None]:
    try:
        yield
    except AttributeError as error:
        name = str(getattr(error.obj, "__name__", "")) if inspect.ismodule(error.obj) else ""
        if name.startswith("stages.") and error.name and _is_raised_by_a_test(error):
            context().lookup(name.removeprefix("stages."), error.name)  # raises, with the cause
        raise
    except BaseException as error:
        if not is_pytest_outcome(error):
            raise
        got = tidy(f"the test stopped: {error}")
        raise Mismatch(None, None, got, "a pass").with_traceback(error.__traceback__) from None


def _is_raised_by_a_test(error: BaseException) -> bool:
    trail = error.__traceback__
    while trail and trail.tb_next:
        trail = trail.tb_next
    return trail is not None and "expect_error" in trail.tb_frame.f_globals


@contextmanager
def _typing_from_stdin() -> Iterator[None]:
    """`input` is refused as in any check, unless the test has put text in place of `sys.stdin`."""
    names, keyboard = context().student_builtins(), sys.stdin
    refuse = names["input"]
    names["input"] = lambda *prompt: (refuse if sys.stdin is keyboard else builtins.input)(*prompt)
    try:
        yield
    finally:
        names["input"] = refuse
