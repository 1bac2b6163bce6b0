"""The experiments that the tutor runs on a submission."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import takewhile
from types import CodeType, FunctionType
from typing import TypeVar

from ..analysis import syntax
from ..checks.declare import Diagnosis
from ..checks.signals import Mismatch
from ..submission.counting import UNREADABLE, compile_counted
from ..submission.model import Source
from ..tutor.lab import Code, Edit
from .job import Job
from .sandbox.context import Context
from .sandbox.guard import PACKAGE, stack_of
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
        # Any other kind may come of the student's objects, though none of their lines ran.
        if isinstance(error, NameError | ImportError) and not self.code.student_frames(error):
            self.flaws.append(f"{type(error).__name__}: {error}")
        return results[0] if results and not error else None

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

    def mends(self, edit: Edit, check: str) -> bool:
        history = self._context.guard.history
        history.tries += 1
        if not history.may_search:
            return False
        case = self._cases[check]
        function = _function_around(edit)
        if function and self._fails_with_new_body(edit, function, case):
            return False
        with self._edited(edit):
            return all(map(self._passes, [case, *self._bound_up_with(case, function)]))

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

    def _passes(self, case: Case) -> bool:
        was_fresh = self._context.loader.is_fresh
        if self.experiment(case.run, case.check.seconds) is None:
            return True
        self.code.forget()
        return not was_fresh and self.experiment(case.run, case.check.seconds) is None

    def _fails_with_new_body(self, edit: Edit, function: syntax.Function, case: Case) -> bool:
        """Most edits fail at once. Giving the live function new code shows it with no import."""
        if f"{PACKAGE}.{edit.source.module}" not in sys.modules:
            self.experiment(lambda: self._context.lookup(edit.source.module, "__name__"))
        live = _live_function(function)
        if live is None:
            return False
        try:
            code = _new_body(edit, function)
        except UNREADABLE:
            return True
        if code is None or code.co_freevars != live.__code__.co_freevars:
            return False
        original, live.__code__ = live.__code__, code
        try:
            return self.experiment(case.run, case.check.seconds) is not None
        finally:
            live.__code__ = original

    @contextmanager
    def _edited(self, edit: Edit) -> Iterator[None]:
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
    text = edit.source.text
    first, last = (text.count("\n", 0, place) + 1 for place in (edit.start, edit.end))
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
