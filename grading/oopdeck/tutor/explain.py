"""Builds the outcome of a check that did not pass, from what the check knows."""

import errno
import traceback
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import takewhile
from types import CodeType

from ..checks.declare import Check
from ..checks.failure import Diagnosis, Failure
from ..checks.showing import show_error
from ..checks.signals import AskedForInput, Blocked, Endless, Exited, Mismatch, Missing, marked_task
from ..limits import FILE_BYTES
from ..submission import syntax
from ..submission.model import Source
from . import blame, slips
from .lab import Edit, Lab
from .outcome import Outcome, Status, labelled, paragraphs
from .transcript import transcript

Attempt = Callable[[Callable[[], object]], object]  # runs student code safely; None if it fails


class Tutor:
    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        self._stage = lab.stage
        self._loader = lab.code
        self._faulty: dict[str, str] = {}  # what failed checks were about, with their tasks

    def note_failed(self, check: Check) -> None:
        self._faulty.setdefault(self._about(check), check.task)

    def _about(self, check: Check) -> str:
        return check.about or self._stage.task(check.task).writes[0]

    def _earlier_fault(self, check: Check, failure: Failure) -> tuple[str, str] | None:
        """A function that ran here and that an earlier task has found wrong, with that task."""
        order = [task.id for task in self._stage.tasks]
        for name, task in self._faulty.items():
            if order.index(task) < order.index(check.task) and failure.ran(name):
                return name, task
        return None

    def failure(
        self,
        check: Check,
        error: BaseException,
        executed: list[CodeType] | None = None,
        lines: list[tuple[str, int]] | None = None,
    ) -> Failure:
        frames = list(traceback.walk_tb(error.__traceback__))
        executed = executed or [frame.f_code for frame, _ in self._loader.student_frames(error)]
        files = self._loader.by_filename
        about = self._about(check)
        return Failure(check.id, error, frames, about, executed, files, lines=lines or [])

    def outcome(self, check: Check, failure: Failure) -> Outcome:
        """All but the diagnosis."""
        error = failure.error
        if isinstance(error, Blocked):
            reason = error.problem.message.partition("\n")[0]
            message = f"This cannot run until {error.problem.where} is mended: {reason}"
            return Outcome("blocked", message, error.problem.where)
        if isinstance(error, Missing):
            path = self._loader.sources[error.module].path
            return Outcome("failed", f"{path} defines nothing called {error.name}.", f"{path}:1")
        chain = blame.call_chain(failure, self._loader)
        if marked_task(error):
            message = f"Still to do: {error}. Replace the `raise` line."
            return Outcome(
                "todo", message, chain[0].where if chain else self._locate(failure.about)
            )
        if bare := self._bare_class(failure):
            return bare
        status, rows = _what_happened(error)
        fault = self._earlier_fault(check, failure)
        if not chain:
            where = self._locate(failure.about)
        elif isinstance(error, Endless):
            chain = [blame.innermost_while(chain)]
            where = chain[0].where
        else:
            is_misuse = status == "failed" and not fault
            proven = self._written_before(check)
            where = (
                blame.first_in_doubt(chain, self._stage, proven) if is_misuse else chain[0]
            ).where
        rows += [labelled("from" if n else "at", str(line)) for n, line in enumerate(chain[:3])]
        why = check.why
        if fault:
            why = "This relies on {}, which fails task {}. Mend that first.".format(*fault)
        elif why and not isinstance(error, Mismatch):
            why = f"The error stopped a check on this idea. {why}"
        return Outcome(status, paragraphs(self.transcript(failure) + rows, why), where)

    def _written_before(self, check: Check) -> set[str]:
        earlier = takewhile(lambda task: task.id != check.task, self._stage.tasks)
        return {name for task in earlier for name in task.writes}

    def transcript(self, failure: Failure) -> list[str]:
        for frame, line in failure.told_from:
            code = frame.f_code
            return transcript(code.co_filename, code.co_name, line, frame.f_locals, frame.f_globals)
        return []

    def repair(self, check: Check, failure: Failure) -> Edit | None:
        """One small edit that makes the check's task pass."""
        return None

    def diagnosed(
        self, outcome: Outcome, check: Check, failure: Failure, search: bool = True
    ) -> Outcome:
        attempt = self._lab.attempt
        if outcome.status == "todo" and not marked_task(failure.error):
            return outcome  # a bare class, of which there is nothing to say
        found = attempt(lambda: slips.diagnose(failure, self._loader, self._own_sources()))
        if not found and outcome.status not in ("todo", "blocked"):
            found = self._probe(check, failure, attempt, named_only=outcome.status != "failed")
        if not found and isinstance(failure.error, Endless):
            found = slips.ENDLESS_LOOP
        if not isinstance(found, Diagnosis):
            return outcome
        is_placed = not found.about or failure.timed_out  # a loop's own line says more
        where = found.where or (outcome.where if is_placed else self._locate(found.about or ""))
        line = blame.line_at(found.where, self._loader) if found.where else None
        rows, gap, rest = outcome.message.partition("\n\n")
        if line and outcome.status != "todo" and f"{'at':<10}{line}" not in rows:
            rows += "\n" + labelled("look at", str(line))
        return replace(
            outcome,
            message=rows + gap + rest,
            diagnosis=found.text,
            misconception=found.name,
            where=where,
        )

    def _probe(
        self, check: Check, failure: Failure, attempt: Attempt, named_only: bool
    ) -> Diagnosis | None:
        targets = {check.id.partition("[")[0]} | (set() if named_only else {check.task})
        # When an earlier task's fault is in play, only a diagnosis of that task can be trusted.
        fault = self._earlier_fault(check, failure)
        probes = [
            probe
            for probe in self._lab.probes
            if targets & set(probe.targets) and (not fault or fault[1] in probe.targets)
        ]
        for probe in probes:
            self._loader.forget()
            if attempt(partial(probe.reveals, failure)):
                return probe.diagnosis
        return None

    def _own_sources(self) -> list[Source]:
        return blame.own_sources(self._stage, self._loader)

    def _locate(self, name: str) -> str | None:
        return blame.definition_of(name, self._stage, self._loader)

    def _bare_class(self, failure: Failure) -> Outcome | None:
        """A class that is still only a header has no marker to raise."""
        names = self._loader.names_looked_up()
        for frame, _ in self._loader.student_frames(failure.error):
            names.update(v.__name__ for v in frame.f_locals.values() if isinstance(v, type))
        for task in self._stage.tasks:
            for name in names.intersection(task.writes):
                for source in self._own_sources():
                    for cls in syntax.classes(source):
                        if cls.name == name and syntax.is_bare(cls):
                            message = f"Still to do: {task.marker}. Write the class {name}."
                            return Outcome("todo", message, f"{source.path}:{cls.lineno}")
        return None


def _what_happened(error: BaseException) -> tuple[Status, list[str]]:
    status: Status = "failed"
    expected, got = "no error", show_error(error)
    if isinstance(error, Mismatch):
        expected, got = error.expected_text, error.got_text
    elif isinstance(error, AskedForInput):
        expected, got = "no reading from the keyboard", "a call of input()"
    elif isinstance(error, Endless):
        status, expected, got = "timeout", "an end", f"an endless loop: {error}"
    elif isinstance(error, SystemExit | Exited | KeyboardInterrupt):
        status, expected = "crashed", "a return to the caller"
        got = f"the whole program stopped ({'os._exit' if isinstance(error, Exited) else got})"
    elif isinstance(error, RecursionError):
        got = "RecursionError: endless recursion, with calls inside calls until Python gave up"
    elif isinstance(error, MemoryError):
        got = "MemoryError: the code used up its memory"
    elif isinstance(error, OSError) and error.errno == errno.EFBIG:
        got = f"a file over the limit of {FILE_BYTES >> 20} MB"
    elif type(error) is AssertionError and not error.args:
        expected, got = "True", "False"
    return status, [labelled("expected", expected), labelled("got", got)]
