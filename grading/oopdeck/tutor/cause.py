"""Takes one failure through the layers, and decides whose word counts."""

import ast
import re
from collections.abc import Callable
from functools import cached_property, partial

from ..analysis import syntax
from ..analysis.tree import Line, tree_of
from ..checks.declare import Diagnosis
from ..checks.signals import Endless, Missing, marked_task
from . import blame, stage_diagnoses
from .contract import broken_promise, not_overridden, property_not_marked
from .endless import BARE_EXCEPT, ENDLESS_LOOP
from .errors import explain_error
from .evidence import Evidence, Suspect
from .finding import Finding
from .lab import Lab
from .lint import lint
from .misplaced_code import ABOUT_DEFINITIONS, damaged_characters, under_another_name
from .reference_differences import differences
from .relations import relation, wanted_in_text
from .repair.kinds import ADDING, GETTING_ROUND, MOVING, RENAMING
from .repair.search import Repair
from .returns import nothing_returned

# Kinds of repair whose words would only repeat those of a misconception that agrees with them.
SAID_BY_MISCONCEPTIONS = {
    "list-not-copied",
    "empty-or-none",
    "printed-directly",
    "wrong-parent",
    "wrong-kind-of-value",
}
IDLE_NAMES = {"parameter-never-read", "variable-never-read"}  # the weakest of suspicions


class Inquiry:
    def __init__(self, lab: Lab, evidence: Evidence) -> None:
        self._lab = lab
        self.evidence = evidence
        self._failure = evidence.failure

    @cached_property
    def error(self) -> Finding | None:
        evidence = self.evidence
        if isinstance(evidence.error, Missing):
            return under_another_name(evidence, evidence.error)
        if evidence.is_wrong_value or self._failure.timed_out:
            return None
        files, lines = evidence.code.by_filename, self._failure.lines
        return self._lab.attempt(
            partial(explain_error, evidence.error, files, lines, evidence.code.given.values())
        )

    @cached_property
    def lint_findings(self) -> list[Finding]:
        """In the code that ran. What an earlier task has proven is never sure to be the cause."""
        evidence, found = self.evidence, []
        for suspect in evidence.suspects:
            for finding in lint(evidence.program, suspect.tree, suspect.node):
                if self._was_reached(suspect, finding):
                    is_cause = finding.is_cause and suspect.is_the_tasks
                    found.append(self._unmarked(finding) or finding._replace(is_cause=is_cause))
        return sorted(found, key=lambda f: (not f.is_cause, f.name in IDLE_NAMES))

    def _unmarked(self, finding: Finding) -> Finding | None:
        named = re.search(r"(\w+)`", finding.text) if finding.name == "method-not-called" else None
        return property_not_marked(self.evidence, named[1]) if named else None

    def _was_reached(self, suspect: Suspect, finding: Finding) -> bool:
        assert finding.line
        statement = suspect.tree.statement_at(finding.line.number)
        if statement is None or not isinstance(suspect.node, ast.FunctionDef):
            return True
        if finding.name == "line-never-runs" and self.evidence.chain:
            before = suspect.tree.block_of(statement)[0].lineno, statement.lineno
            if any(
                self.evidence.chain[0] == finding.line._replace(number=n) for n in range(*before)
            ):
                return False  # the `raise` that is in its way is itself what stopped the check
        if finding.name == "line-never-runs" or statement is suspect.node:
            statement = suspect.node
        return self.evidence.has_run(suspect.tree, statement) or finding.name == "defined-twice"

    @property
    def hints(self) -> list[Line]:
        findings = [*self.lint_findings, *filter(None, [self.error, self._none])]
        lines = [f.line for f in findings if f.line]
        return lines + self.evidence.chain[:2] + self._loop_of_the_crash

    @property
    def _loop_of_the_crash(self) -> list[Line]:
        """An index that is out of range most often comes from the nearest loop."""
        for source, number in self.evidence.chain[: isinstance(self.evidence.error, IndexError)]:
            tree = tree_of(source)
            statement = tree.statement_at(number)
            if loop := statement and tree.around(statement, ast.For):
                return [tree.line(loop)]
        return []

    @cached_property
    def _none(self) -> Finding | None:
        return self._lab.attempt(partial(nothing_returned, self.evidence))

    @cached_property
    def _differences(self) -> list[Finding]:
        return differences(self.evidence)

    def cause(
        self, repair: Callable[[], Repair | None], diagnoses: list[Diagnosis]
    ) -> Finding | None:
        """The search is asked for only if the first two layers are not sure."""
        if found := damaged_characters(self.evidence) or self._sure():
            return found
        mended = repair()
        guess = mended.finding if mended else None
        mended = mended if guess and guess.is_cause else None
        misconception = stage_diagnoses.diagnose(self._lab, self.evidence, diagnoses)
        if mended and not misconception and (loop := self._endless_loop(mended)):
            return loop
        if mended:
            return self._with_a_repair(mended, misconception)
        suspicions = [f for f in self.lint_findings if self._is_the_tasks(f)]
        idle = [f for f in suspicions if f.name in IDLE_NAMES]
        stronger = [f for f in suspicions if f not in idle]
        error = self.error if self.error and self.error.name != "error-on-this-line" else None
        in_order = [*stronger[:1], misconception, self._none, error]
        in_order += [*self._differences[:1], guess, *idle[:1], self.error]
        found = next(filter(None, in_order), None) or not_overridden(self.evidence)
        return found or self._last_resort()

    def _endless_loop(self, mended: Repair) -> Finding | None:
        """If the repair is to the very loop that never ends, that is the first thing to say."""
        chain, repair = self.evidence.chain, mended.finding
        assert repair
        if not (self._failure.timed_out and chain and blame.innermost_while(chain) == repair.line):
            return None
        says_more = mended.is_exact and "while True" not in repair.line.text
        return Finding(
            f"{ENDLESS_LOOP.text}{f' {repair.text}' * says_more}", name=ENDLESS_LOOP.name
        )

    def _sure(self) -> Finding | None:
        sure = [f for f in self.lint_findings if f.is_cause]
        error = self.error if self.error and self.error.is_cause else None
        # A definition that went astray, or a line that never ran, explains what is missing later.
        deeper = [f for f in sure if f.name in (*ABOUT_DEFINITIONS, "line-never-runs")]
        none = self._none if self._none and self._none.is_cause else None
        is_own_line = isinstance(self.evidence.error, NameError)
        promise = self._lab.attempt(partial(broken_promise, self.evidence))
        in_order = [*([] if is_own_line else deeper), error, promise, *sure, none]
        return next(filter(None, in_order), None)

    def _is_the_tasks(self, finding: Finding) -> bool:
        line, writes = finding.line, self.evidence.stage.task(self.evidence.check.task).writes
        if finding.name == "misspelt-special-method":
            return any(name.rpartition(".")[2] in finding.text for name in writes)
        return any(line and s.is_the_tasks and s.holds(line) for s in self.evidence.suspects) or (
            finding.name in (*ABOUT_DEFINITIONS, "parameter-never-read")
        )

    def _with_a_repair(self, mended: Repair, misconception: Finding | None) -> Finding:
        """The repair settles the line. Other layers may have better words for the fault there."""
        repair, chain, error = mended.finding, self.evidence.chain, self.error
        assert repair and repair.line
        differences = [] if mended.is_exact and repair.name not in MOVING else self._differences
        for found in filter(None, [*self.lint_findings, self._none, *differences]):
            if found.line == repair.line and found.name != "parameter-never-read":
                return found._replace(is_cause=True)
        if misconception and self._agrees(misconception, repair.line):
            is_new = mended.is_exact or repair.name in ("never-changed", "test-is-incomplete")
            # Another name can pass by accident, so it counts only where both point to one line.
            is_new &= repair.name not in RENAMING or misconception.line == repair.line
            is_new &= repair.name not in SAID_BY_MISCONCEPTIONS
            text = f"{misconception.text} {repair.text}" if is_new else misconception.text
            return misconception._replace(text=text, line=repair.line)
        if error is None or error.name == "error-on-this-line":
            return repair
        if chain and chain[0] != repair.line:
            place = chain[0].seen_from(repair.line)
            seen = error.text.partition(". ")[0].rstrip(".")
            start = (
                f"On {place}, {seen[5:]}" if seen[:5] == "Here " else f"The error shows on {place}"
            )
            return repair._replace(
                text=f"{start}. The cause is on line {repair.line.number}. {repair.text}"
            )
        is_round_it = repair.name in GETTING_ROUND and error.name in ("mixed-kinds", "not-all-text")
        if chain and (is_round_it or not (mended.is_exact or repair.name in ADDING)):
            return error._replace(line=repair.line, is_cause=True)
        return repair._replace(text=f"{error.text} {repair.text}")

    def _agrees(self, misconception: Finding, line: Line) -> bool:
        """Whether a repair is in the function that the misconception speaks of, or in a helper."""
        about = syntax.function_at(*misconception.line) if misconception.line else None
        function = syntax.function_at(*line)
        if about is None or function is None or about.name == function.name:
            return True
        return not any(function.name in task.writes for task in self.evidence.stage.tasks)

    def _last_resort(self) -> Finding | None:
        failure = self._failure
        if isinstance(failure.error, Endless):
            hides = failure.uses("except:") or failure.uses("except BaseException")
            return Finding(ENDLESS_LOOP.text + f" {BARE_EXCEPT}" * hides, name=ENDLESS_LOOP.name)
        if not self.evidence.is_wrong_value or marked_task(failure.error):
            return None
        found = self._lab.attempt(partial(relation, failure.got, failure.expected))
        if found and wanted_in_text(failure.expected):
            files = self.evidence.code.by_filename
            ran = (Line(files[filename], number) for filename, number in reversed(failure.lines))
            shown = (
                n
                for n in ran
                if n.source in self.evidence.own
                and self.evidence.program.interface.writes_in(n.text)
            )
            return found._replace(line=next(shown, None))
        return found
