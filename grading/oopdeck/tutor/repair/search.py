"""Tries a fixed number of the likeliest edits, and settles on the one that explains most."""

import ast
from collections.abc import Iterator
from functools import cached_property, partial
from typing import NamedTuple

from ...analysis.tree import Line
from ..evidence import Evidence
from ..finding import Finding
from ..inputs import Inputs
from ..lab import Edit
from .kinds import ADDING, CONVERTING, GETTING_ROUND, MAKING_UP, MOVING, VAGUE
from .masking import does_it_all, doubled, switches_code_off
from .origins import origins
from .ranking import Candidate, is_removal, ranked
from .telling import told, told_of
from .trials import Effect, Trial, Trials

# Tries are counted, and not timed, so that every machine finds the same repair. They go first to
# the code that the task asks for, and then to what that code relies on.
TRIES = 170, 45
BRIEF_TRIES = 30  # where a flaw is in plain sight, and the question is only whether it is the cause
TRIES_AFTER_A_STEP = 45
TRIES_TO_DO_BETTER = 60
TRIES_AT_REMOVING = 30
LONG_CHECK = 10  # how many times fewer tries a long check gets
WHOLE_TASK = 8  # what running the other checks costs, in tries
RELOAD = 3  # what an edit outside a function's body costs, in tries

# How little doubt an edit leaves about what was wrong. Each can cover up one that is higher.
NEW_LINE, NEW_PIECE, ONE_MORE_STEP, WORD_OR_SIGN = range(4)

PROOFS = {
    Effect.TASK: "One change there is enough to pass this task.",
    Effect.CHECK: "After you fix this, the task has at least one more problem.",
    Effect.FURTHER: "After you fix this, the check has at least one more problem.",
}


class Repair(NamedTuple):
    edit: Edit
    finding: Finding | None  # not the cause, or none at all, if the edit only hides the fault
    is_exact: bool = False  # a word or a sign, which leaves no doubt about what was wrong
    effect: Effect = Effect.TASK

    @property
    def is_trusted(self) -> bool:
        return bool(self.finding and self.finding.is_cause)

    @property
    def passes_the_task(self) -> bool:
        return self.effect is Effect.TASK

    @property
    def proof(self) -> str:
        return PROOFS[self.effect]


class Search:
    def __init__(
        self, evidence: Evidence, hints: list[Line], trials: Trials, inputs: Inputs, later: str
    ) -> None:
        """`hints` are lines that other layers suspect. `later` is a later task's failed check."""
        self._evidence, self._hints = evidence, hints
        self._trials, self._inputs = trials, inputs
        self._mends = trials.mends
        self._mends_later = partial(trials.mends, check=later) if later else None
        self._masks: list[Repair] = []
        self._steps: list[tuple[Trial, int, Candidate]] = []  # that mend one fault of several

    def repair(self, flaw: Line | None) -> Repair | None:
        """`flaw` is a line that is surely wrong."""
        evidence, hints = self._evidence, self._hints
        first = [s for s in evidence.suspects if s.is_the_tasks or any(map(s.holds, hints))]
        rest = [s for s in evidence.suspects if s not in first]
        if flaw:
            waiting = ranked(evidence, first, hints)
            there = [each for each in waiting if each.line == flaw][: BRIEF_TRIES // 2]
            waiting = there + [each for each in waiting if each not in there]
            found = next(self._mending(waiting, BRIEF_TRIES), None)
            self._steps = [step for step in self._steps if step[2].line == flaw] or self._steps
            return self._repair(found, Effect.TASK) if found else self._best_step()
        for suspects, tries in zip((first, rest), TRIES, strict=True):
            waiting = ranked(evidence, suspects, hints)
            found = next(self._mending(waiting, tries), None)
            if not found and (evidence.is_wrong_value or evidence.failure.timed_out):
                # However unlikely each is, there are few of these, and one that mends says much.
                removals = list(filter(is_removal, waiting))
                found = next(self._mending(removals, TRIES_AT_REMOVING), None)
            if found:
                return self._repair(self._best(found, waiting), Effect.TASK)
        mask = min(self._masks, key=lambda mask: mask.finding is None, default=None)
        return self._best_step() or mask

    def _repair(self, found: Candidate, effect: Effect) -> Repair:
        is_exact = _clarity(found) >= ONE_MORE_STEP
        return Repair(found.edit, told(found, self._evidence), is_exact, effect)

    def _best_step(self) -> Repair | None:
        """Of the edits that help, the one that leaves least wrong; and of those, the likeliest."""
        if not self._steps:
            return None
        trial, _, found = min(
            self._steps,
            key=lambda step: (step[0].failing, step[1], -step[0].reached, -_clarity(step[2])),
        )
        return self._repair(found, trial.effect)

    def _mending(self, candidates: list[Candidate], tries: int) -> Iterator[Candidate]:
        """Those that are tried are taken out of the list."""
        if self._evidence.check.seconds:  # it has asked for more time than a check usually takes
            tries //= LONG_CHECK
        while candidates and tries > 0:
            change, site = candidate = candidates.pop(0)
            is_in_a_body = site.function and change.start >= site.lines(site.function.body[0])[0]
            tries -= 1 if is_in_a_body else RELOAD
            trial = self._trials.run(candidate.edit, change.kind == "boundary")
            if trial.effect is Effect.NONE:
                continue
            tries -= WHOLE_TASK
            wrong, spoilt = self._inputs.compare(candidate.edit)
            if trial.effect is Effect.TASK and not spoilt:
                if not self._is_a_mask(candidate):
                    yield candidate
            elif self._is_a_step(candidate, trial, wrong, spoilt):
                self._steps.append((trial, wrong, candidate))
                tries = min(tries, TRIES_AFTER_A_STEP)

    def _is_a_step(self, candidate: Candidate, trial: Trial, wrong: int, spoilt: int) -> bool:
        """Whether an edit that leaves something wrong mends a fault, and is no lucky accident."""
        if spoilt or trial.broken or switches_code_off(candidate):
            return False
        change, call = candidate.change, self._inputs.call
        if not self._evidence.is_wrong_value or (call and call.is_tiny):
            return False  # many edits get past an error, or fit a list of one item
        if change.kind == "boundary":
            return True
        if trial.effect is Effect.FURTHER or change.kind in GETTING_ROUND:
            return False
        mends_most = 2 * trial.failing <= len(self._trials.failed)
        if self._inputs.wrong:
            return mends_most and 2 * wrong <= self._inputs.wrong
        return mends_most and candidate.is_towards_the_reference

    def _is_a_mask(self, candidate: Candidate) -> bool:
        """Whether it passes the checks by getting round the fault. If so, it is kept in reserve."""
        if switches_code_off(candidate) or does_it_all(candidate, self._mends):
            self._masks.append(Repair(candidate.edit, None))
        elif first := doubled(candidate, self._mends):
            self._masks.append(Repair(candidate.edit, told_of(first, candidate.site)))
        else:
            return False
        return True

    def _best(self, found: Candidate, waiting: list[Candidate]) -> Candidate:
        """The edit that was found first, or one that explains the fault better."""
        removal = next(self._mending(self._removals(found, waiting), TRIES_TO_DO_BETTER), None)
        found = removal or found
        is_plain = removal or _clarity(found) == WORD_OR_SIGN or self._is_needless(found)
        later = self._mends_later
        # An edit to the true cause mends the later task too, unless that has a fault of its own.
        is_beatable = later is not None and not later(found.edit)
        if is_plain and not is_beatable:
            return found
        beside, upstream, others = self._rivals(found, waiting)

        def is_clearer(rival: Candidate) -> bool:
            is_at_source = rival in upstream and found.change.kind in CONVERTING
            return not is_plain and _clarity(rival) + is_at_source > _clarity(found)

        rivals = [each for each in (*beside, *upstream, *others) if is_beatable or is_clearer(each)]
        clearer = None
        for rival in self._mending(rivals, TRIES_TO_DO_BETTER):
            if later is None or later(rival.edit):
                return rival
            if is_beatable and is_clearer(rival):
                clearer = clearer or rival
        return clearer or found

    def _is_needless(self, candidate: Candidate) -> bool:
        """A line that crashes, or that sets an object up, may well be needed by a later task."""
        change, site = candidate
        is_set_up = site.function and site.function.name == "__init__"
        is_needed = is_set_up and "self" in site.tree.text(change.node)
        has_crashed = any(node in self._crashed for node in site.tree.within(change.node))
        return is_removal(candidate) and not is_needed and not has_crashed

    @cached_property
    def _crashed(self) -> list[ast.AST | None]:
        chain, suspects = self._evidence.chain, self._evidence.suspects
        return [s.tree.statement_at(n.number) for s in suspects for n in chain if s.holds(n)]

    def _removals(self, found: Candidate, waiting: list[Candidate]) -> list[Candidate]:
        """An edit may only have made a needless step do nothing."""
        change, site = found
        steps = "test-too-many", "step-too-many"
        if change.kind in (*MOVING, *steps, "line-too-many", *ADDING):
            return []
        statement = site.tree.statement_of(change.node)
        return [
            each
            for each in reversed(waiting)
            if each.site is site and site.tree.statement_of(each.change.node) is statement
            if each.change.kind in steps or self._is_needless(each)
            if change.node in site.tree.within(each.change.node)
        ]

    def _rivals(self, found: Candidate, waiting: list[Candidate]) -> tuple[list[Candidate], ...]:
        """Exact edits to the same line, to where its values come from, and to the lines near it."""
        (change, site), evidence = found, self._evidence
        statement = site.tree.statement_of(change.node)
        reader = change.node if change.kind in MAKING_UP else statement
        is_new = change.kind in ("step-is-missing", "never-changed", "return-is-missing")
        sources = set() if is_new else origins(site.tree, reader, evidence.suspects)
        suspects = [s for s in evidence.suspects if sources & {*s.tree.within(s.node)}]
        upstream = [
            each
            for each in ranked(evidence, suspects, [], only=sources)
            if _clarity(each) >= ONE_MORE_STEP
        ]
        upstream.sort(key=lambda each: each.change.kind != change.kind)
        is_anywhere = change.kind == "text-leaves-out"
        near = [each for each in waiting if is_anywhere or each.site is site]
        beside = [
            each for each in near if each.site.tree.statement_of(each.change.node) is statement
        ]
        others = [each for each in near if _clarity(each) == WORD_OR_SIGN and each not in beside]
        beside = [each for each in beside if _clarity(each) >= ONE_MORE_STEP]
        share = TRIES_TO_DO_BETTER // 3
        return beside[:share], upstream[:share], others


def _clarity(candidate: Candidate) -> int:
    change = candidate.change
    if change.kind in ADDING or change.kind in VAGUE:
        return NEW_LINE if change.kind in ADDING else NEW_PIECE
    is_longer = len(change.text) > change.end - change.start + 1
    return ONE_MORE_STEP if change.kind in MAKING_UP and is_longer else WORD_OR_SIGN
