"""Takes one failure through the layers, and chooses the finding with the best evidence."""

import ast
import inspect
import re
from collections.abc import Callable
from functools import cached_property, partial

from ..analysis import syntax
from ..analysis.tree import Line, tree_of
from ..checks.declare import Diagnosis
from ..checks.signals import Endless, Missing, marked_task
from . import blame, plain_functions
from .advice import tried
from .answer import Answer
from .attribute_origin import attribute_followed, origin_of, text_left_out
from .choosing import beside, leads_to_the_error, missing_definition, with_another
from .contract import broken_promise, not_overridden, property_not_marked
from .endless import NEVER_ENDS, endless_loop
from .errors import explain_error
from .evidence import Evidence, Suspect
from .finding import Finding
from .following import followed_back
from .helpers import argument_changed
from .inputs import Inputs
from .lab import Lab
from .last_lines import where_it_came_from
from .lint import lint
from .misplaced_code import ABOUT_DEFINITIONS, damaged_characters, under_another_name
from .reference_differences import differences
from .relations import relation
from .repair.kinds import (
    ADDING,
    COMPARING,
    CONVERTING,
    GETTING_ROUND,
    MOVING,
    PAST_AN_ERROR,
    RENAMING,
    SELDOM_BY_CHANCE,
)
from .repair.search import Repair, Search
from .repair.synthesis import synthesised
from .repair.trials import Effect, Trials
from .returns import nothing_returned
from .shared_state import shared_object
from .stage_diagnoses import Revealed, revealed
from .transplants import Transplants
from .wrong_kinds import never_equal, wrong_kind_returned

NOT_FOUND = "The cause was not found."
# Kinds of repair whose words would only repeat those of a stage's diagnosis that agrees with them.
SAID_BY_DIAGNOSES = {
    "list-not-copied",
    "empty-or-none",
    "printed-directly",
    "wrong-parent",
    "wrong-kind-of-value",
}
# Slips that explain themselves. A stage's diagnosis would only guess at an idea behind them.
SLIPS = {
    "and-or",
    "boundary",
    "indented-too-far",
    "indented-too-little",
    "message-for-an-error",
    "not-called",
    "wrong-operator",
}
UNLIKE = {"empty-or-none", "line-too-many", "text-or-number", "wrong-condition"}
LIKELY = {"list-shrinks-in-its-loop", "misspelt-variable"}  # the strongest of suspicions
SHARED_STATE = {"state-on-the-class", "default-made-once"}
IDLE_NAMES = {"parameter-never-read", "variable-never-read"}  # the weakest of suspicions


class Inquiry:
    def __init__(self, lab: Lab, evidence: Evidence, later_check: str = "") -> None:
        """`later_check` is one of a later task that has failed too."""
        self.evidence = evidence
        self.repair: Repair | None = None  # once one has been found
        self._lab = lab
        self._failure = evidence.failure
        self._later_check = later_check
        self._inputs = Inputs(lab, evidence)
        self._origin = origin_of(evidence)
        self._transplants = Transplants(evidence)

    def cause(self, diagnoses: list[Diagnosis], may_search: bool) -> Finding | None:
        if found := self.plain_cause():
            return found
        if may_search and (found := argument_changed(self._inputs)):
            return found
        if may_search and (found := shared_object(self.evidence)):
            # A table that is only to be read needs no copy: the line that changes it is wrong.
            changes = (d for d in self._differences if d.name == "question-changes-the-object")
            return next(changes, found)
        flaws = [each for each in self._lint if each.is_cause]
        flaw = next((each for each in flaws if not (may_search and self._is_cleared(each))), None)
        # Before the search, whose edits may run away and use up the time for experiments.
        known = None if flaw else self._revealed(diagnoses, may_search)
        diagnosis = known.finding if known else None
        if self.evidence.check.seconds and not flaw and (found := diagnosis or self._returned):
            return found  # a long check allows too few tries to tell a repair from an accident
        # Edits to a `while` loop are the likeliest to do so.
        has_a_while = any(s.tree.find(ast.While, s.node) for s in self.evidence.suspects)
        replayed = plain_functions.replayed(self._inputs) if may_search and has_a_while else None
        # Shared state outlasts each try, and would spoil the ones after it.
        if may_search and not (flaw and flaw.name in SHARED_STATE):
            self.repair = self._search(flaw.line if flaw else None, diagnosis)
        repair = self.repair if self.repair and self.repair.is_trusted else None
        if flaw and not (repair and self._is_apart(repair, flaw)):
            return self._with_a_flaw(flaw, repair)
        if may_search and (unlike := self._never_equal(repair)):
            return unlike
        if may_search and (found := plain_functions.misused_helper(self._inputs, repair)):
            return found
        is_likely = any(each.name in LIKELY for each in self._lint)
        if repair and (self._followed or is_likely) and not repair.is_proven:
            if repair.finding and repair.finding.name not in COMPARING:
                repair = None  # what the run shows is surer than an edit that mends only a part
        if repair and (found := plain_functions.more_direct(self._inputs, repair)):
            return found
        if repair and not (repair.is_exact and repair.passes_the_task) and repair.finding:
            line = repair.finding.line
            if line and line.text.startswith("return") and self._returned:
                if self._returned.line == line and not diagnosis:
                    return self._returned._replace(is_cause=True)
        if repair and known:
            repair, diagnosis = self._weighed(repair, known)
        if repair and self._error and self._only_gets_past(repair, self._error):
            return diagnosis or self._error
        if repair:
            return with_another(self._with_proof(repair, diagnosis), next(iter(flaws), None))
        named = self._without_a_repair(diagnosis, may_search)
        if may_search and (named is None or named.name == "variable-never-read"):
            named = replayed or plain_functions.from_the_run(self._inputs) or named
        elif may_search and named and named.name == "answer-never-changed":
            named = synthesised(self._inputs) or named
        if named and named.name in [each.name for each in flaws]:
            return named
        found = named or self._symptom(may_search)
        return with_another(found, next(iter(flaws), None)) if found else next(iter(flaws), None)

    def _never_equal(self, repair: Repair | None) -> Finding | None:
        """Many an edit gets round such a test, and its words would not give the reason."""
        told = repair.finding if repair and repair.is_proven else None
        if self._inputs.call or self.evidence.check.seconds or (told and told.name not in UNLIKE):
            return None
        found = never_equal(self.evidence)
        if found is None or (told and told.name != "text-or-number" and told.line != found.line):
            return None
        return None if self._is_cleared(found) else found._replace(is_cause=True)

    def _weighed(self, repair: Repair, known: Revealed) -> tuple[Repair | None, Finding | None]:
        """Both, if they are of one fault; or else the one with the better evidence."""
        assert repair.finding and repair.finding.line
        diagnosis, line = known.finding, repair.finding.line
        if known.is_about_this_failure:
            is_one_fault = self._agrees(diagnosis, line)
        else:
            is_one_fault = not known.outlasts(self.evidence, repair.edit)
        if not repair.is_proven or (known.is_about_this_failure and not repair.passes_the_task):
            return None, diagnosis
        return repair, diagnosis if is_one_fault and repair.finding.name not in SLIPS else None

    def _with_proof(self, repair: Repair, diagnosis: Finding | None) -> Finding:
        """A new line or value may mend more than other words speak of, and so proves nothing."""
        assert repair.finding
        found = self._with_a_repair(repair, diagnosis)
        if diagnosis and diagnosis.text in found.text and not repair.passes_the_task:
            return found  # to do what the diagnosis says may well mend the rest too
        if repair.is_exact or repair.finding.text in found.text:
            return found._replace(text=f"{found.text} {repair.proof}")
        return found

    def _is_cleared(self, finding: Finding) -> bool:
        """Whether an experiment has shown that the failure comes from somewhere else."""
        if finding.name == "state-on-the-class" and finding.line:
            if syntax.function_at(*finding.line) is None:
                return True  # or else `shared_object` would have found it
        return self._transplants.clears(finding.line)

    def _revealed(self, diagnoses: list[Diagnosis], may_search: bool) -> Revealed | None:
        for each in revealed(self.evidence, diagnoses):
            culprit = may_search and self._is_cleared(each.finding) and self._transplants.culprit
            if not culprit:
                return each
            if each.is_about_this_failure or not each.outlasts(self.evidence, culprit.replacement):
                # Its words hold, and its place does not.
                return each._replace(finding=each.finding._replace(line=culprit.line))
        return None

    def plain_cause(self) -> Finding | None:
        """One that the run itself shows, so that no edit has to be tried."""
        if found := damaged_characters(self.evidence):
            return found
        in_order: list[Callable[[], Finding | None]] = [
            lambda: missing_definition(self.evidence.error, self._lint),
            lambda: self._error,
            partial(self._lab.attempt, partial(broken_promise, self.evidence)),
            lambda: self._followed,
            self._plain_none,
        ]
        return next((found for ask in in_order if (found := ask()) and found.is_cause), None)

    def _plain_none(self) -> Finding | None:
        """A flaw on the way, such as a result that is thrown away, may say more."""
        if self._none and self._none.name != "print-for-return":
            if any(each.is_cause and each.name != "return-inside-a-loop" for each in self._lint):
                return None
        return self._none

    def _search(self, flaw: Line | None, diagnosis: Finding | None) -> Repair | None:
        others = self._error, self._none, self._followed, diagnosis
        findings = [*self._lint, *filter(None, others)]
        hints = [found.line for found in findings if found.line]
        hints += self.evidence.chain[:2] + self._loop_of_the_crash()
        if self._origin:
            hints.append(self._origin.line)
        trials = Trials(self._lab, self.evidence)
        search = Search(self.evidence, hints, trials, self._inputs, self._later_check)
        return search.repair(flaw, is_explained=bool(diagnosis or self._differences))

    @cached_property
    def _error(self) -> Finding | None:
        evidence = self.evidence
        if isinstance(evidence.error, Missing):
            return under_another_name(evidence, evidence.error)
        if isinstance(self._failure.error, Endless):
            return endless_loop(evidence)
        if evidence.is_wrong_value or self._failure.timed_out:
            return None
        code, lines = evidence.code, self._failure.lines
        contract = "".join([evidence.suite_text, *(s.text for s in evidence.reference.values())])
        explain = partial(explain_error, evidence.error, code.by_filename, lines)
        found = self._lab.attempt(partial(explain, code.given.values(), contract))
        return tried(self._inputs, found)

    @cached_property
    def _none(self) -> Finding | None:
        return self._lab.attempt(partial(nothing_returned, self.evidence))

    @cached_property
    def _followed(self) -> Finding | None:
        if not self.evidence.is_wrong_value:
            return None
        if inspect.ismethod(self._failure.got):
            name = self._failure.got.__name__
            if re.search(rf"\.{name}\b(?!\()", self.evidence.checked_line):
                return property_not_marked(self.evidence, name, is_owed=True)
        if self._inputs.call:
            return self._lab.attempt(partial(followed_back, self._inputs))
        if self._origin:
            return self._lab.attempt(partial(attribute_followed, self.evidence, self._origin))
        return None

    @cached_property
    def _returned(self) -> Finding | None:
        is_for_others = self._inputs.call or self._failure.timed_out
        return None if is_for_others else wrong_kind_returned(self.evidence)

    @cached_property
    def _differences(self) -> list[Finding]:
        return differences(self.evidence)

    @cached_property
    def _lint(self) -> list[Finding]:
        """In the code that ran. What an earlier task has proven is never sure to be the cause."""
        evidence, found = self.evidence, []
        for suspect in evidence.suspects:
            for finding in lint(evidence.program, suspect.tree, suspect.node):
                if finding.name in IDLE_NAMES and self._inputs.has_passed(suspect.node):
                    continue
                if self._was_reached(suspect, finding) and tried(self._inputs, finding):
                    is_cause = finding.is_cause and suspect.is_the_tasks
                    found.append(self._unmarked(finding) or finding._replace(is_cause=is_cause))
        is_about_none = "NoneType" in str(evidence.error)
        if evidence.is_wrong_value:
            is_about_none = self._failure.got is None
        found.sort(key=lambda f: not (is_about_none and f.name == "none-from-changing-in-place"))
        return sorted(found, key=lambda f: (not f.is_cause, f.name in IDLE_NAMES))

    def _unmarked(self, finding: Finding) -> Finding | None:
        named = re.search(r"(\w+)`", finding.text) if finding.name == "method-not-called" else None
        return property_not_marked(self.evidence, named[1]) if named else None

    def _was_reached(self, suspect: Suspect, finding: Finding) -> bool:
        assert finding.line
        if finding.name == "state-on-the-class":
            shared = re.match(r"\w+\.\w+", finding.line.text)
            if shared and shared[0] in self.evidence.suite_text:
                return False  # the checks themselves look for it on the class
        statement = suspect.tree.statement_at(finding.line.number)
        if statement is None or not isinstance(suspect.node, ast.FunctionDef):
            return True
        if finding.name == "method-not-called" and finding.line in self.evidence.chain[:1]:
            if "'NoneType' object has no attribute" in str(self.evidence.error):
                return False  # the line failed before it came to any method
        if finding.name == "return-inside-a-loop":
            statement = suspect.tree.loop_around(statement) or statement
        if finding.name == "line-never-runs":
            block = suspect.tree.block_of(statement)
            jump = block[block.index(statement) - 1]
            if self.evidence.chain[:1] == [suspect.tree.line(jump)]:
                return False  # the `raise` that is in its way is itself what stopped the check
            statement = jump
        return self.evidence.has_run(suspect.tree, statement) or finding.name == "defined-twice"

    def _loop_of_the_crash(self) -> list[Line]:
        """An index that is out of range most often comes from the nearest loop."""
        if not self.evidence.chain or not isinstance(self.evidence.error, IndexError):
            return []
        source, number = self.evidence.chain[0]
        tree = tree_of(source)
        loop = tree.around(tree.statement_at(number) or tree.root, ast.For)
        return [tree.line(loop)] if loop else []

    def _is_apart(self, repair: Repair, flaw: Finding) -> bool:
        """Whether the check can pass with the flaw still there, which makes it another fault."""
        assert repair.finding and repair.finding.line and flaw.line
        is_sure = repair.is_proven or repair.finding.name in SELDOM_BY_CHANCE - CONVERTING
        if not repair.is_exact or not is_sure or repair.effect is Effect.NONE:
            return False
        source, number = flaw.line
        is_on_it = source == repair.edit.source and number in repair.edit.lines
        return not is_on_it and repair.finding.line != flaw.line

    def _only_gets_past(self, repair: Repair, error: Finding) -> bool:
        """Whether an edit to the line of an error says less than the error's own explanation."""
        assert repair.finding
        if error.name == "error-on-this-line" or repair.finding.line not in self.evidence.chain[:1]:
            return False
        if self._inputs.call and not repair.passes_the_task:
            if repair.finding.name in ("wrong-comparison", "wrong-position"):
                return True
        return repair.finding.name in PAST_AN_ERROR

    def _with_a_flaw(self, flaw: Finding, repair: Repair | None) -> Finding:
        """For code that is surely wrong, though it may not be what this check met."""
        if (
            repair
            and repair.passes_the_task
            and repair.finding
            and repair.finding.line == flaw.line
        ):
            return flaw._replace(text=f"{flaw.text} {repair.proof}")
        is_its_effect = self._followed and self._followed.name == "answer-never-changed"
        if self._leads_to_the_error(flaw) or (is_its_effect and flaw.name == "result-thrown-away"):
            return flaw
        return beside(flaw, self._followed or self._error, self.evidence.chain)

    def _leads_to_the_error(self, flaw: Finding) -> bool:
        if self.evidence.is_wrong_value:
            return False
        return self._failure.timed_out or leads_to_the_error(flaw, self.evidence.chain, self._error)

    def _with_a_repair(self, repair: Repair, diagnosis: Finding | None) -> Finding:
        """The repair settles the line. Other layers may have better words for the fault there."""
        told, chain, error = repair.finding, self.evidence.chain, self._error
        assert told and told.line
        others = [*self._lint, self._none if self._none and self._none.is_cause else None]
        if not (repair.is_exact and repair.is_proven) or told.name in MOVING:
            others.append(self._followed)
        if (
            not repair.is_exact
            or told.name in MOVING
            or (told.name in RENAMING and not repair.is_proven)
        ):
            others += self._differences
        for found in filter(None, others):
            if found.line == told.line and found.name not in IDLE_NAMES:
                return found._replace(is_cause=True)
        if diagnosis:
            is_new = repair.is_exact or told.name in ("never-changed", "test-is-incomplete")
            # Another name can pass by accident, so it counts only where both point to one line.
            is_new &= told.name not in RENAMING or diagnosis.line == told.line
            is_new &= told.name not in (*SAID_BY_DIAGNOSES, "attribute-for-object")
            text = f"{diagnosis.text} {told.text}" if is_new else diagnosis.text
            return diagnosis._replace(text=text, line=told.line)
        if error is None or error.name == "error-on-this-line":
            return told
        if error.name == "endless-loop":
            loop = error.line or (blame.innermost_while(chain) if chain else told.line)
            start = (
                NEVER_ENDS
                if loop == told.line
                else f"The loop on {loop.seen_from(told.line)} never ends."
            )
            says_more = repair.is_exact and "while True" not in told.line.text
            if loop == told.line and not says_more:
                return error._replace(is_cause=True)
            return told._replace(
                text=f"{start} {told.text}", name=error.name if loop == told.line else told.name
            )
        if chain and chain[0] != told.line:
            place = chain[0].seen_from(told.line)
            start = f"The error shows on {place}, and its cause is on line {told.line.number}."
            return told._replace(text=f"{start} {told.text}")
        is_round_it = told.name in GETTING_ROUND and error.name in ("mixed-kinds", "not-all-text")
        if chain and (is_round_it or not (repair.is_exact or told.name in ADDING)):
            return error._replace(line=told.line, is_cause=True)
        if error.name == told.name:
            return error._replace(line=told.line, is_cause=True)
        return told._replace(text=f"{error.text.partition('. ')[0].rstrip('.')}. {told.text}")

    def _agrees(self, diagnosis: Finding, line: Line) -> bool:
        """Whether a repair is in the function that the diagnosis speaks of, or in a helper."""
        about = syntax.function_at(*diagnosis.line) if diagnosis.line else None
        function = syntax.function_at(*line)
        if about is None or function is None or about.name == function.name:
            return True
        return not any(function.name in task.writes for task in self.evidence.stage.tasks)

    def _without_a_repair(self, diagnosis: Finding | None, may_search: bool) -> Finding | None:
        suspicions = [found for found in self._lint if self._is_the_tasks(found)]
        idle = [found for found in suspicions if found.name in IDLE_NAMES]
        stronger = [found for found in suspicions if found not in idle]
        error = self._error if self._error and self._error.name != "error-on-this-line" else None
        guess = self.repair.finding if self.repair else None
        if self.evidence.is_wrong_value or not self.evidence.chain:
            in_order = [self._followed, *stronger[:1], diagnosis, self._none, error]
        else:
            related = [found for found in stronger if self._leads_to_the_error(found)]
            if error and error.name == "item-not-found":
                related = []
            in_order = [*related[:1], diagnosis, self._none, error]
        if may_search and (returned := self._returned):
            is_the_same_line = stronger and returned.line == stronger[0].line
            in_order.insert(0 if is_the_same_line else -1, returned)
        in_order += [*self._differences, guess, *idle, self._error]
        for found in filter(None, in_order):
            if not may_search or found in (diagnosis, self._error) or not self._is_cleared(found):
                return found
        is_wrong_value = self.evidence.is_wrong_value
        return (
            (not_overridden(self.evidence) or text_left_out(self.evidence))
            if is_wrong_value
            else None
        )

    def _is_the_tasks(self, finding: Finding) -> bool:
        line, writes = finding.line, self.evidence.stage.task(self.evidence.check.task).writes
        if finding.name == "misspelt-special-method":
            return any(name.rpartition(".")[2] in finding.text for name in writes)
        if finding.name in (*ABOUT_DEFINITIONS, "parameter-never-read", "calculated-only-once"):
            return True
        return any(line and s.is_the_tasks and s.holds(line) for s in self.evidence.suspects)

    def _symptom(self, has_searched: bool) -> Finding | None:
        """What is known when the cause is not. It has no name, and marks no line."""
        failure = self._failure
        if not self.evidence.is_wrong_value or marked_task(failure.error):
            return None
        parts = [self._lab.attempt(partial(relation, failure.got, failure.expected))]
        if has_searched:
            call = self._inputs.call
            source = call and self._lab.attempt(
                lambda: where_it_came_from(Answer(self._inputs, call))
            )
            culprit = None if self._inputs.call else self._transplants.culprit
            function = culprit and syntax.function_at(*culprit.line)
            parts = [
                NOT_FOUND,
                *parts,
                f"The check passes with a correct {function.name}." if function else "",
                source or str(self._origin or ""),
                self._inputs.contrast(),
            ]
        text = " ".join(filter(None, parts))
        return Finding(text, is_cause=False) if text else None
