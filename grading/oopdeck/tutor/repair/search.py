"""Tries a fixed number of the likeliest edits, and settles on the one that explains most."""

from collections.abc import Callable
from typing import NamedTuple

from ..evidence import Evidence
from ..finding import Finding, Line
from ..lab import Edit
from .kinds import ADDING, GRAFTED, MAKING_UP, MOVING, REMOVING, VAGUE
from .masking import doubled, switches_code_off
from .origins import origins
from .ranking import Candidate, is_removal, ranked
from .telling import told, told_of

# Tries are counted, and not timed, so that every machine finds the same repair. They go first to
# the code that the task asks for, and then to what that code relies on.
TRIES = 170, 50
TRIES_TO_DO_BETTER = 40
LONG_CHECK = 10  # how many times fewer tries a long check gets
RELOAD = 3  # what an edit outside a function's body costs, in tries


Mends = Callable[[Edit], bool]


class Repair(NamedTuple):
    edit: Edit
    finding: Finding | None  # none if the edit only switches code off, which explains nothing
    is_exact: bool  # a word or a sign, which leaves no doubt about what was wrong


class Search:
    def __init__(
        self, evidence: Evidence, hints: list[Line], mends: Mends, mends_later: Mends | None
    ) -> None:
        """`hints` are lines that other layers suspect. `mends_later` is for a later failed task."""
        self._evidence, self._hints = evidence, hints
        self._mends, self._mends_later = mends, mends_later
        self._masks: list[Repair] = []

    def repair(self) -> Repair | None:
        evidence, hints = self._evidence, self._hints
        first = [s for s in evidence.suspects if s.is_the_tasks or any(map(s.holds, hints))]
        rest = [s for s in evidence.suspects if s not in first]
        for suspects, tries in zip((first, rest), TRIES, strict=True):
            waiting = ranked(evidence, suspects, hints)
            if evidence.check.seconds:  # it has asked for more time than a check usually takes
                tries, waiting = tries // LONG_CHECK, waiting[: tries // LONG_CHECK]
            found = self._first_to_mend(waiting, tries)
            # However unlikely each is, there are few of these, and one that mends says much.
            removals = [each for each in waiting if is_removal(each)]
            if not found and (evidence.is_wrong_value or evidence.failure.timed_out):
                found = self._first_to_mend(removals, tries // 6)
            if found:
                found = self._first_to_mend(self._rivals(found, waiting)) or found
                found = self._at_its_origin(found) or found
                return Repair(_edit(found), told(found, evidence), _exactness(found) == 2)
        return min(self._masks, key=lambda mask: mask.finding is None, default=None)

    def _first_to_mend(
        self,
        candidates: list[Candidate],
        tries: int = TRIES_TO_DO_BETTER,
        also: Mends | None = None,
    ) -> Candidate | None:
        """Those that were tried are taken out of the list."""
        while candidates and tries > 0:
            change, site = candidate = candidates.pop(0)
            is_in_a_body = site.function and change.start >= site.lines(site.function.body[0])[0]
            tries -= 1 if is_in_a_body else RELOAD
            if self._mends(_edit(candidate)) and (also is None or also(_edit(candidate))):
                if not self._is_a_mask(candidate):
                    return candidate
        return None

    def _is_a_mask(self, candidate: Candidate) -> bool:
        """Whether it passes the checks by getting round the fault. If so, it is kept in reserve."""
        if switches_code_off(candidate) or self._does_it_all(candidate):
            self._masks.append(Repair(_edit(candidate), None, False))
        elif candidate.change.kind in GRAFTED and (first := doubled(candidate, self._mends)):
            self._masks.append(Repair(_edit(candidate), told_of(first, candidate.site), False))
        else:
            return False
        return True

    def _does_it_all(self, candidate: Candidate) -> bool:
        """Whether a test that is added to the student's would do just as well without it."""
        change, site = candidate
        if change.kind != "test-is-incomplete":
            return False
        rest = change.text.removeprefix(site.text(change.node))
        return self._mends(_edit(candidate)._replace(text=f"{rest.startswith(' and')}{rest}"))

    def _rivals(self, found: Candidate, waiting: list[Candidate]) -> list[Candidate]:
        """The edits close by that would explain the fault better, if they mended it too."""
        (change, site), exactness = found, _exactness(found)
        statement = site.tree.statement_of(change.node)
        near = [each for each in waiting if each.site is site]
        beside = [each for each in near if site.tree.statement_of(each.change.node) is statement]
        # It may only have made a needless step do nothing.
        removals = [
            each
            for each in reversed(beside)
            if each.change.kind in ("line-too-many", "test-too-many", "step-too-many")
            and change.node in site.tree.within(each.change.node)
        ]
        if exactness == 2:
            return [] if change.kind in (*MOVING, "test-too-many", "step-too-many") else removals
        # A line that crashes, or that sets an object up, may well be needed by a later task.
        is_set_up = site.function and site.function.name == "__init__"
        is_set_up = is_set_up and "self" in site.tree.text(statement)
        if is_set_up or site.tree.line(statement) in self._evidence.chain:
            removals = []
        elif change.kind == "line-too-many" and not hasattr(statement, "body"):
            return []
        # A line that is added, or replaced whole, can cover up a smaller fault in it or beside it.
        if change.kind == "text-leaves-out":
            return [each for each in waiting if _exactness(each) == 2]
        finer = [each for each in (beside if exactness else near) if _exactness(each) > exactness]
        return removals + finer[:25] if exactness else finer

    def _at_its_origin(self, found: Candidate) -> Candidate | None:
        """An edit may only make up for a value that went wrong where it was worked out."""
        change, site = found
        is_doubtful = _exactness(found) < 2 or _adds_a_step(found)
        reader = change.node if is_doubtful else site.tree.statement_of(change.node)
        sources = origins(site.tree, reader, self._evidence.suspects)
        if not sources or change.kind in (*REMOVING, "step-is-missing", "return-is-missing"):
            return None
        later = None if is_doubtful else self._mends_later
        if not is_doubtful and (later is None or later(_edit(found))):
            return None
        suspects = [s for s in self._evidence.suspects if sources & {*s.tree.within(s.node)}]
        rivals = [
            each
            for each in ranked(self._evidence, suspects, [], only=sources)
            if _exactness(each) == 2 and not (_exactness(found) == 2 and _adds_a_step(each))
        ]
        tries = TRIES_TO_DO_BETTER // (LONG_CHECK if self._evidence.check.seconds else 1)
        return self._first_to_mend(rivals, tries, later)


def _adds_a_step(candidate: Candidate) -> bool:
    change, site = candidate
    return change.kind in MAKING_UP and site.tree.text(change.node) in change.text


def _exactness(candidate: Candidate) -> int:
    kind = candidate.change.kind
    return 0 if kind in ADDING else 1 if kind in VAGUE else 2


def _edit(candidate: Candidate) -> Edit:
    change, site = candidate
    return Edit(site.tree.source, change.start, change.end, change.text)
