"""The experiments that the tutor runs on a submission."""

import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import takewhile
from types import CodeType, FunctionType
from typing import TypeVar

from ..analysis import syntax
from ..checks.declare import Diagnosis
from ..checks.expectations import REACHED
from ..checks.signals import Mismatch
from ..submission.counting import UNREADABLE, compile_counted
from ..submission.model import Source
from ..tutor.lab import Code, Edit
from .job import Job
from .sandbox.context import Context
from .sandbox.guard import PACKAGE, stack_of
from .suites import PACKAGE as SUITES
from .suites import Case

T = TypeVar("T")
MOST_MISMATCHES = 200


class Experiments:
    """The engine's side of `tutor.lab.Lab`."""

    def __init__(self, context: Context, job: Job, cases: list[Case]) -> None:
        self.stage = job.stage
        self.code: Code = context.loader
        # Advice made from a withheld reference could give it away.
        shown = job.stage.modules if job.stage.shows_reference else ()
        self.reference: Mapping[str, Source] = {
            m: s for m, s in job.reference.items() if m in shown
        }
        self.oracle: Mapping[str, Source] = job.reference
        self.flaws: list[str] = []
        self._context = context
        self._job = job
        self._cases = {case.check.id: case for case in cases}

    @property
    def diagnoses(self) -> Sequence[Diagnosis]:
        return self._context.suites.diagnoses(self.stage)

    def attempt(self, action: Callable[[], T]) -> T | None:
        if not self._context.guard.history.may_experiment:
            return None
        results: list[T] = []
        error = self.experiment(lambda: results.append(action()))
        if isinstance(error, Exception) and self._is_the_tutors(error):
            self.flaws.append("".join(traceback.format_exception(error)))
        return results[0] if results and not error else None

    def _is_the_tutors(self, error: Exception) -> bool:
        """An error in a suite or a diagnosis may come of the student's objects."""
        if self.code.student_frames(error) or isinstance(error, MemoryError | RecursionError):
            return False
        modules = (
            f.f_globals.get("__name__", "") for f, _ in traceback.walk_tb(error.__traceback__)
        )
        is_a_suites = any(name.partition(".")[0] == SUITES for name in modules)
        return not is_a_suites or isinstance(error, NameError | ImportError)

    def experiment(
        self, action: Callable[[], object], seconds: float | None = None
    ) -> BaseException | None:
        guard = self._context.guard
        was_experiment, guard.is_experiment = guard.is_experiment, True
        try:
            error = self._context.run(action, seconds)
        finally:
            guard.is_experiment = was_experiment
        self._context.state.take_output(0)
        return error

    def every_mismatch(self, check: str) -> list[tuple[Mismatch, dict[str, object], int]]:
        found: list[tuple[Mismatch, dict[str, object], int]] = []

        def note(mismatch: Mismatch) -> None:
            name, frames = check.partition("[")[0], stack_of(sys._getframe())
            frame = next((each for each in frames if each.f_code.co_name == name), None)
            if frame is None or len(found) >= MOST_MISMATCHES:
                raise mismatch
            found.append((mismatch, dict(frame.f_locals), frame.f_lineno))

        self.code.forget()
        with self._context.passing_mismatches_to(note):
            self.experiment(self._cases[check].run)
        return found

    def cases(self, task: str) -> dict[str, Callable[[], object]]:
        own = (case for case in self._cases.values() if case.check.task == task)
        return {check.id: run for check, run in own if not check.is_private}

    def failed(self, task: str) -> set[str]:
        return {check for check in self.cases(task) if self._job.known.get(check) != "passed"}

    def run_with(self, edit: Edit, check: str) -> tuple[BaseException | None, int]:
        before = next(REACHED)
        return self._error_with(edit, check), next(REACHED) - before - 1

    def _error_with(self, edit: Edit, check: str) -> BaseException | None:
        history = self._context.guard.history
        history.tries += 1
        if not history.may_search:
            return TimeoutError("There is no time for more tries.")
        case, function = self._cases[check], _function_around(edit)
        try:
            swap = function and self._swap(edit, function)
        except UNREADABLE as error:
            return error
        if not swap:
            with self.edited(edit):
                return self.experiment(case.run, case.check.seconds)
        live, code = swap
        original, live.__code__ = live.__code__, code
        try:
            return self.experiment(case.run, case.check.seconds)
        finally:
            live.__code__ = original

    def failing_with(self, edit: Edit, check: str) -> list[str] | None:
        case, known = self._cases[check], self._job.known
        failing: list[str] = []
        cases = [case, *self._bound_up_with(case, _function_around(edit))]
        with self.edited(edit):
            for each in sorted(cases, key=lambda each: known.get(each.check.id) != "passed"):
                if self._passes(each, may_retry=not failing):
                    continue
                if known.get(each.check.id) == "passed":
                    if failing or each.check.task != case.check.task:
                        return None
                failing.append(each.check.id)
        return failing

    def _bound_up_with(self, case: Case, edited: syntax.Function | None) -> Iterator[Case]:
        """The task's other checks; and what passed before, if another task's code is edited."""
        earlier = list(takewhile(lambda task: task.id != case.check.task, self.stage.tasks))
        names = {edited.name, edited.name.partition(".")[0]} if edited else set()
        is_its_own = names & set(self.stage.task(case.check.task).writes)
        is_shared = any(names & set(task.writes) for task in earlier)
        at_stake = {task.id for task in earlier if is_shared or not is_its_own}
        at_stake |= {task.id for task in self.stage.tasks if edited and edited.name in task.writes}
        for other in self._cases.values():
            has_passed = self._job.known.get(other.check.id) == "passed"
            if other.check.task == case.check.task or (has_passed and other.check.task in at_stake):
                if other is not case and not other.check.is_private:
                    yield other

    def _passes(self, case: Case, may_retry: bool) -> bool:
        """A retry is on fresh modules, in case an earlier check left something behind."""
        was_fresh = self._context.loader.is_fresh
        if self.experiment(case.run, case.check.seconds) is None:
            return True
        if was_fresh or not may_retry:
            return False
        self.code.forget()
        return self.experiment(case.run, case.check.seconds) is None

    def _swap(self, edit: Edit, function: syntax.Function) -> tuple[FunctionType, CodeType] | None:
        """The live function and its new code, with which an edit is tried without an import."""
        if f"{PACKAGE}.{edit.source.module}" not in sys.modules:
            self.experiment(lambda: self._context.lookup(edit.source.module, "__name__"))
        live = _live_function(function)
        code = live and _new_body(edit, function)
        if live and code and code.co_freevars == live.__code__.co_freevars:
            return live, code
        return None

    @contextmanager
    def edited(self, edit: Edit) -> Iterator[None]:
        loader = self._context.loader
        sources, problems = loader.sources, loader.problems
        edited = replace(edit.source, text=edit.applied(), fault=None, compiled=None)
        loader.use({m: edited if s.module == edited.module else s for m, s in sources.items()})
        try:
            yield
        finally:
            loader.use(sources)
            loader.problems = problems


def _function_around(edit: Edit) -> syntax.Function | None:
    """The function in whose body the whole of the edit lies."""
    first, last = edit.lines[0], edit.lines[-1]
    function = syntax.function_at(edit.source, first)
    if function and function.node.body[0].lineno <= first and function.holds(last):
        return function if function.node.lineno < first else None
    return None


def _live_function(function: syntax.Function) -> FunctionType | None:
    holder = sys.modules.get(f"{PACKAGE}.{function.source.module}")
    if holder and function.owner:
        holder = vars(holder).get(function.owner.name)
    member = getattr(holder, "__dict__", {}).get(function.node.name)
    inner = member.fget if isinstance(member, property) else getattr(member, "__func__", member)
    if not isinstance(inner, FunctionType) or not function.holds(inner.__code__.co_firstlineno):
        return None
    return inner if inner.__code__.co_filename == function.source.filename else None


def _new_body(edit: Edit, function: syntax.Function) -> CodeType | None:
    after = len(edit.source.text.split("\n")) - (function.node.end_lineno or 0)
    lines = edit.applied().split("\n")
    own = lines[function.node.lineno - 1 : len(lines) - after]
    header = [f"class {function.owner.name}:"] if function.owner else []
    code = compile_counted("\n".join([*header, *own]), function.source.filename)
    for name in function.name.split("."):
        inner = [c for c in code.co_consts if isinstance(c, CodeType) and c.co_name == name]
        if len(inner) != 1:
            return None
        code = inner[0]
    return code
