"""Builds the outcome of a check that did not pass, from what the check knows."""

import ast
import re
import traceback
from dataclasses import replace
from itertools import takewhile
from types import CodeType
from typing import TYPE_CHECKING

from ..analysis import syntax
from ..analysis.tree import Line
from ..checks.declare import Check, Diagnosis
from ..checks.failure import Failure
from ..checks.showing import show_error
from ..checks.signals import AskedForInput, Blocked, Endless, Exited, Mismatch, Missing, marked_task
from ..submission.model import Source
from . import blame
from .finding import FIRST_CHECK, THIS_CHECK, Finding
from .helper_names import explain_names
from .lab import Lab
from .outcome import Outcome, Place, Status, paragraphs
from .transcript import function_at, retell

if TYPE_CHECKING:  # the layers are imported only once something has failed
    from .cause import Inquiry


class Tutor:
    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        self._stage = lab.stage
        self._loader = lab.code
        self._faulty: dict[str, str] = {}  # what failed checks were about, with their tasks
        self._failed: list[Check] = []
        self._repaired: set[str] = set()  # the tasks that one edit makes pass
        self._settled: dict[str, Finding | None] = {}  # by task: what its first failure was told
        self._markers: dict[str, Finding | None] = {}  # by place

    def note_failed(self, check: Check) -> None:
        self._failed += [] if check.is_private else [check]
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
            message = f"This cannot run until {error.problem.where} is fixed: {reason}"
            return Outcome("blocked", message, error.problem.where)
        if isinstance(error, Missing):
            path = self._loader.sources[error.module].path
            return Outcome("failed", f"{path} defines nothing called {error.name}.", f"{path}:1")
        chain = blame.call_chain(failure, self._loader)
        if marked_task(error):
            message = f"Still to do: {error}. Replace the `raise` line."
            where = chain[0].where if chain else self._locate(failure.about)
            return Outcome("todo", message, where, waits_for=marked_task(error))
        if bare := self._bare_class(failure):
            return bare
        awaited = "" if isinstance(error, Mismatch) else _error_awaited(failure)
        status, expected, got = _what_happened(error, awaited)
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
        why = check.why
        if fault:
            why = "This check uses {}, which fails task {}. Fix that first.".format(*fault)
        elif type(error) is not Mismatch and type(error) is not AssertionError:
            why = ""  # the check never got as far as its idea
        calls = tuple(self.transcript(failure))
        stack = tuple(Place(where=line.where, code=line.text) for line in chain[:3])
        text = paragraphs(explain_names(calls, failure), why)
        return Outcome(status, text, where, calls=calls, expected=expected, got=got, stack=stack)

    def _written_before(self, check: Check) -> set[str]:
        earlier = takewhile(lambda task: task.id != check.task, self._stage.tasks)
        return {name for task in earlier for name in task.writes}

    def transcript(self, failure: Failure) -> list[str]:
        # Replaying is left to the run that diagnoses, which is the one that notes the lines.
        return retell(failure, self._lab if failure.lines else None)

    def _inquiry(self, check: Check, failure: Failure) -> "Inquiry":
        from .cause import Inquiry
        from .evidence import Evidence

        order = [task.id for task in self._stage.tasks]
        later = (c.id for c in self._failed if order.index(c.task) > order.index(check.task))
        return Inquiry(self._lab, Evidence(self._lab, check, failure), next(later, ""))

    def diagnosed(
        self, outcome: Outcome, check: Check, failure: Failure, search: bool = True
    ) -> Outcome:
        """With `search`, a repair is looked for, and the check is run on to its other cases."""
        if marked_task(failure.error):
            found = self._behind_a_marker(check, failure)
            return self._told(outcome, check, found) if found else outcome
        if outcome.status in ("todo", "blocked"):
            return outcome
        is_first = check.task not in self._settled
        found = self._cause(outcome, check, failure, search)
        if search and is_first and type(failure.error) is Mismatch:
            from .cases import wrong_cases

            if cases := wrong_cases(self._lab, failure):
                outcome = replace(outcome, wrong_if=cases)
        return self._told(outcome, check, found) if found else outcome

    def _behind_a_marker(self, check: Check, failure: Failure) -> Finding | None:
        """Most markers are in a file that is as it was supplied, so each is looked at only once."""
        from .evidence import Evidence
        from .misplaced_code import behind_a_marker

        chain = blame.call_chain(failure, self._loader)
        where = chain[0].where if chain else ""
        if where not in self._markers:
            self._markers[where] = behind_a_marker(Evidence(self._lab, check, failure))
        return self._markers[where]

    def _cause(
        self, outcome: Outcome, check: Check, failure: Failure, search: bool
    ) -> Finding | None:
        earlier = self._settled.get(check.task)
        if check.task in self._repaired:
            # One edit mends them all, so they have one cause, though not the same values.
            text = earlier.text.replace(THIS_CHECK, FIRST_CHECK) if earlier else ""
            return earlier and earlier._replace(text=text)
        inquiry = self._inquiry(check, failure)
        if earlier and earlier.name:
            return inquiry.plain_cause()  # a guess would only distract from what is known
        diagnoses = self._diagnoses(check, failure, named_only=outcome.status != "failed")
        found = inquiry.cause(diagnoses, search and check.task not in self._settled)
        if inquiry.repair and inquiry.repair.passes_the_task:
            self._repaired.add(check.task)
        self._settled.setdefault(check.task, found)
        return found

    def _diagnoses(self, check: Check, failure: Failure, named_only: bool) -> list[Diagnosis]:
        targets = {check.id.partition("[")[0]} | (set() if named_only else {check.task})
        # When an earlier task's fault is in play, only a diagnosis of that task can be trusted.
        fault = self._earlier_fault(check, failure)
        return [
            diagnosis
            for diagnosis in self._lab.diagnoses
            if targets & set(diagnosis.targets) and (not fault or fault[1] in diagnosis.targets)
        ]

    def _told(self, outcome: Outcome, check: Check, found: Finding) -> Outcome:
        line = found.line
        place = Place(where=line.where, code=line.text) if line else None
        if outcome.status != "todo" and place not in outcome.stack[:1]:
            outcome = replace(outcome, look_at=place)
        ideas = {"list-not-copied", *(diagnosis.name for diagnosis in self._lab.diagnoses)}
        if check.why and found.is_cause and found.name not in ideas:  # then it is only a slip
            outcome = replace(outcome, text=outcome.text.removesuffix(check.why).rstrip())
        where = line.where if line else outcome.where
        from .repair.kinds import SAME_MISTAKE

        name = SAME_MISTAKE.get(found.name, found.name) or None
        outcome = replace(outcome, hint_task=self._other_task(check, line) if name else None)
        return replace(outcome, diagnosis=found.text, misconception=name, where=where)

    def _other_task(self, check: Check, line: Line | None) -> str | None:
        """The task that asks for the function that holds a line, if it is not the check's."""
        function = (
            syntax.function_at(*line) if line and line.source in self._own_sources() else None
        )
        owners = [t.id for t in self._stage.tasks if function and function.name in t.writes]
        return owners[0] if owners and check.task not in owners else None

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
                    if f"class {name}" not in source.text:
                        continue
                    for cls in syntax.classes(source):
                        if cls.name == name and syntax.is_bare(cls):
                            message = f"Still to do: {task.marker}. Write the class {name}."
                            where = f"{source.path}:{cls.lineno}"
                            return Outcome("todo", message, where, waits_for=task.id)
        return None


def _error_awaited(failure: Failure) -> str:
    """The kind of error that the check was waiting for when another came, if it was."""
    for frame, line in failure.told_from[:1]:
        if "expect_error" not in frame.f_code.co_names:
            break
        test = function_at(frame.f_code.co_filename, frame.f_code.co_name, line)
        if not test:
            continue
        for node in ast.walk(test):
            if isinstance(node, ast.With) and node.lineno <= line <= (node.end_lineno or 0):
                if found := re.match(r"expect_error\((?:\w+\.)?(\w+)", ast.unparse(node.items[0])):
                    return found[1]
    return ""


def _what_happened(error: BaseException, awaited: str) -> tuple[Status, str, str]:
    status: Status = "failed"
    expected, got = awaited or "no error", show_error(error)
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
        got = "RecursionError: endless recursion, with calls inside calls until Python stopped them"
    elif isinstance(error, MemoryError):
        got = "MemoryError: the code used up its memory"
    elif type(error) is AssertionError and not error.args:
        expected, got = "True", "False"
    return status, expected, got
