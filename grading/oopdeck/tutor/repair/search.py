"""Tries a fixed number of the likeliest edits, and settles on the one that explains most."""

import ast
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

from ...analysis.tree import Line
from ..evidence import Evidence
from ..finding import Finding
from ..inputs import Inputs
from ..lab import Edit
from . import pairs
from .fitting import Fitting
from .kinds import (
    ARITHMETIC,
    CONVERTING,
    FINE,
    GETTING_ROUND,
    MOVING,
    NEEDING_PROOF,
    PAST_AN_ERROR,
    RENAMING,
    SELDOM_BY_CHANCE,
    SETTLING,
)
from .masking import (
    does_it_all,
    doubled,
    is_an_accident,
    is_as_the_reference,
    spoils_a_later_task,
    switches_code_off,
    takes_the_references_word,
)
from .plain_edits import plain_changes
from .pruning import is_out_of_reach, is_pointless
from .ranking import Candidate, is_removal, ranked
from .rivals import ONE_MORE_STEP, WORD_OR_SIGN, Rivals, clarity
from .telling import told, told_of
from .trials import Effect, Trial, Trials

# Tries are counted, and not timed, so that every machine finds the same repair. They go first to
# the code that the task asks for, and then to what that code relies on.
TRIES = 170, 45
TRIES_WITH_A_HINT = 75, 20  # in a plain function, of which another layer has something to say
BRIEF_TRIES = 30  # where a flaw is in plain sight, and the question is only whether it is the cause
TRIES_AFTER_A_STEP = 45
TRIES_TO_DO_BETTER = 60
TRIES_AT_REMOVING = 30
LAST_TRIES = 300  # in methods, when nothing at all has helped
MOST_FIRSTS, MOST_SECONDS = 2, 30  # of two edits, where the first mends the check in hand
MOST_HELPING = 6  # edits that only take the check further, each of which runs the whole task
LONG_CHECK = 10  # how many times fewer tries a long check gets
WHOLE_TASK = 8  # what running the other checks costs, in tries
RELOAD = 3  # what an edit outside a function's body costs, in tries


PROOFS = {
    Effect.TASK: "One change there is enough to pass this task.",
    Effect.CHECK: "After you fix this, the task has at least one more problem.",
    Effect.FURTHER: "After you fix this, the check has at least one more problem.",
    Effect.NONE: "This check needs both changes.",
}


class Repair(NamedTuple):
    edit: Edit
    finding: Finding | None  # not the cause, or none at all, if the edit only hides the fault
    is_exact: bool = False  # a word or a sign, which leaves no doubt about what was wrong
    effect: Effect = Effect.TASK
    # Whether the code is then right, as far as this failure goes, perhaps with a second edit.
    is_proven: bool = True

    @property
    def is_trusted(self) -> bool:
        return bool(self.finding and self.finding.is_cause)

    @property
    def passes_the_task(self) -> bool:
        return self.effect is Effect.TASK

    @property
    def proof(self) -> str:
        return PROOFS[self.effect]


class Outcome(NamedTuple):
    candidate: Candidate
    trial: Trial


class Search:
    def __init__(
        self, evidence: Evidence, hints: list[Line], trials: Trials, inputs: Inputs, later: str
    ) -> None:
        """`hints` are lines that other layers suspect. `later` is a later task's failed check."""
        self._evidence, self._hints = evidence, hints
        self._trials, self._inputs = trials, inputs
        self._mends, self._rivals = trials.mends, Rivals(evidence)
        self._mends_later = partial(trials.mends, check=later) if later else None
        is_quick = not inputs.call and not evidence.check.seconds
        self._is_a_quick_wrong_value = is_quick and evidence.is_wrong_value  # from a method
        self._masks: list[Repair] = []
        self._steps: list[Outcome] = []  # that mend one fault of several
        self._outcomes: dict[Edit, Outcome] = {}  # of all that do the check in hand any good
        self._tried: list[Candidate] = []
        self._nearness: dict[Edit, float] = {}  # of those that make it give another wrong value

    def repair(self, flaw: Line | None, is_explained: bool) -> Repair | None:
        """`flaw` is a line that is surely wrong. `is_explained` if another layer has a cause."""
        evidence, hints = self._evidence, self._hints
        first = [s for s in evidence.suspects if s.is_the_tasks or any(map(s.holds, hints))]
        first = [
            s for s in first if any(map(s.holds, hints)) or not self._inputs.has_passed(s.node)
        ]
        rest = [s for s in evidence.suspects if s not in first]
        if self._inputs.rows:  # then a helper that has passed is known to be right
            rest = [s for s in rest if not self._inputs.has_passed(s.node)]
        if flaw:
            waiting = ranked(evidence, first, hints)
            there = [each for each in waiting if each.line == flaw][: BRIEF_TRIES // 2]
            waiting = there + [each for each in waiting if each not in there]
            found = next(self._mending(waiting, BRIEF_TRIES), None)
            self._steps = [
                step for step in self._steps if step.candidate.line == flaw
            ] or self._steps
            return self._repair(found) if found else self._best_step()
        shares = TRIES_WITH_A_HINT if hints and self._inputs.call else TRIES
        untried: list[list[Candidate]] = []
        for suspects, tries in zip((first, rest), shares, strict=True):
            waiting = ranked(evidence, suspects, hints)
            untried.append(waiting)
            found = next(self._mending(waiting, tries), None)
            if not found and (evidence.is_wrong_value or evidence.failure.timed_out):
                # However unlikely each is, there are few of these, and one that mends says much.
                removals = list(filter(is_removal, waiting))
                found = next(self._mending(removals, TRIES_AT_REMOVING), None)
            if found:
                found = self._best(found, waiting)
                return self._finer(found) or self._repair(found)
        mask = min(self._masks, key=lambda mask: mask.finding is None, default=None)
        if not self._inputs.rows or evidence.check.seconds:
            partly = self._two_edits() or self._best_step() or mask
            return partly if partly or is_explained else self._last_resort(untried)
        if (step := self._best_step()) and step.is_exact and step.is_proven:
            return step
        fitting = Fitting(self._inputs, self._is_a_mask, bool(hints))
        more = partial(plain_changes, self._inputs)
        edits = ranked(evidence, first or rest, hints, more=more)
        fit = fitting.proven([each for each in edits if not self._only_ends_the_loop(each)])
        if fit and not (self._steps and len(fit) > 1):
            return self._told_fit(fit)
        found_in_part = step or mask
        if not found_in_part and (likely := fitting.likely()):
            return self._told_fit((likely,))._replace(is_proven=False)
        return found_in_part

    def _last_resort(self, untried: list[list[Candidate]]) -> Repair | None:
        """The small edits that were too unlikely for a try. Few failures come this far."""
        if not self._is_a_quick_wrong_value or self._evidence.is_about_text:
            return None  # very many edits put a word into a text
        waiting = [each for each in chain(*untried) if clarity(each) >= ONE_MORE_STEP]
        waiting = [each for each in waiting if not _is_any_attribute(each)]
        if found := next(self._mending(waiting, LAST_TRIES), None):
            return self._repair(found)
        return self._best_step() or self._two_edits() or self._only_line_that_helps()

    def _only_line_that_helps(self) -> Repair | None:
        """Accidents are spread over many lines. A new name that helps on the only one is none."""
        helping = [each for each in self._outcomes.values() if not each.trial.broken]
        slips = [each for each in helping if clarity(each.candidate) == WORD_OR_SIGN]
        if len({each.candidate.line for each in slips}) != 1 or self._evidence.is_about_numbers:
            return None  # a number comes out right by chance too easily
        best = min(slips, key=_what_is_left).candidate
        if best.change.kind not in RENAMING or is_an_accident(best, self._evidence):
            return None
        return self._repair(best, is_proven=False)

    def _told_fit(self, fit: tuple[Candidate, ...]) -> Repair:
        if len(fit) > 1:
            both = self._told_together((fit[0], fit[1]))
            return both._replace(is_exact=both.is_exact and self._evidence.is_wrong_value)
        effect = self._trials.effect_of(fit[0].edit)
        # A case for the input in hand passes whatever the fault is.
        is_proven = fit[0].change.kind != "case-is-missing"
        return self._repair(fit[0], is_proven)._replace(effect=effect)

    def _repair(self, found: Candidate, is_proven: bool = True) -> Repair:
        is_exact = clarity(found) >= ONE_MORE_STEP
        outcome = self._outcomes.get(found.edit)
        effect = outcome.trial.effect if outcome else Effect.FURTHER
        return Repair(found.edit, told(found, self._evidence), is_exact, effect, is_proven)

    def _finer(self, found: Candidate) -> Repair | None:
        """A word or a sign that mends this check, inside a piece that has been replaced whole."""
        if self._inputs.call or found.change.kind not in ("wrong-condition", "wrong-value"):
            return None
        inside = found.site.tree.within(found.change.node)
        for candidate, trial in self._outcomes.values():
            is_a_slip = clarity(candidate) == WORD_OR_SIGN and candidate.change.kind in FINE
            if is_a_slip and candidate.change.node in inside and not trial.broken:
                if trial.effect is Effect.CHECK and self._evidence.is_wrong_value:
                    return self._repair(candidate)
        return None

    def _best_step(self) -> Repair | None:
        """Of the edits that help, the one that leaves least wrong; and of those, the likeliest."""
        if not self._steps:
            return None
        best = min(self._steps, key=_what_is_left)
        if finer := self._finer(best.candidate):
            return finer
        is_all = best.trial.inputs.mended > 1 and not best.trial.inputs.left
        is_all |= self._is_borne_out(best.candidate)
        return self._repair(best.candidate, is_proven=is_all or not best.trial.failing)

    def _two_edits(self) -> Repair | None:
        """An edit that is not enough by itself is no accident if one more finishes the job."""
        if self._evidence.check.seconds or self._evidence.failure.timed_out or self._masks:
            return None
        plain = list(filter(_is_plain, self._tried))
        helping = [self._outcomes[each.edit] for each in plain if each.edit in self._outcomes]
        helping = [each for each in helping if each.trial.failing]
        if not self._steps:
            for pair in pairs.twins(sorted(plain, key=lambda c: c.edit not in self._outcomes)):
                if self._finishes(pair, are_twins=True):
                    return self._told_together(pair)
        for first, _ in sorted(helping, key=_what_is_left)[:MOST_FIRSTS]:
            # A slip is often made twice.
            alike = [
                c for c in plain if c.change.kind == first.change.kind and c.site is first.site
            ]
            alike = [] if self._inputs.call else alike[:MOST_SECONDS]
            for second in dict.fromkeys([*plain[:MOST_SECONDS], *alike]):
                if self._finishes((first, second), has_helped=True):
                    return self._repair(first)
        if self._steps or self._hints or not self._evidence.is_wrong_value:
            return None
        movers = [each for each in plain if each.edit in self._nearness]
        for first in sorted(movers, key=lambda each: -self._nearness[each.edit])[:MOST_FIRSTS]:
            for second in dict.fromkeys([*movers, *plain][:MOST_SECONDS]):
                if self._finishes((first, second)):
                    return self._told_together((first, second))
        return None

    def _finishes(
        self, pair: pairs.Pair, are_twins: bool = False, has_helped: bool = False
    ) -> bool:
        is_one_line = pair[0].line == pair[1].line or not has_helped or self._inputs.call
        if all(each.change.kind in ARITHMETIC for each in pair) and is_one_line and not are_twins:
            return False  # two changes to a calculation can be made to fit almost anything
        edit = pairs.joined(pair)
        if edit is None:
            return False
        trial = self._trials.run(edit, self._inputs)
        if not trial.is_complete or trial.inputs.wrong:
            return False
        # Two edits fit a few checks by accident more often than one does.
        if len(self._trials.failed) < 2 and (self._inputs.call or not (are_twins or has_helped)):
            return False
        if not self._inputs.call and any(spoils_a_later_task(c, self._evidence) for c in pair):
            return False
        return not any(map(switches_code_off, pair))

    def _told_together(self, pair: pairs.Pair) -> Repair:
        """The check needs both."""
        first, second = (self._repair(each) for each in sorted(pair, key=lambda c: c.change.start))
        assert first.finding and second.finding and second.finding.line
        place = second.finding.line.seen_from(first.finding.line)
        text = f"{first.finding.text} Also, on {place}: {second.finding.text}"
        if first.finding == second.finding:
            text = f"{first.finding.text} This line has that mistake twice."
        return first._replace(finding=first.finding._replace(text=text), effect=Effect.NONE)

    def _mending(self, candidates: list[Candidate], tries: int) -> Iterator[Candidate]:
        """Those that are tried are taken out of the list."""
        if self._evidence.check.seconds:  # it has asked for more time than a check usually takes
            tries //= LONG_CHECK
        while candidates and tries > 0:
            change, site = candidate = candidates.pop(0)
            if is_pointless(candidate, self._inputs) or self._only_ends_the_loop(candidate):
                continue
            self._tried.append(candidate)
            if is_out_of_reach(candidate, self._inputs):
                continue
            is_in_a_body = site.function and change.start >= site.lines(site.function.body[0])[0]
            tries -= 1 if is_in_a_body else RELOAD
            may_go_further = change.kind == "boundary" or self._is_borne_out(candidate)
            if self._is_a_quick_wrong_value and len(self._outcomes) < MOST_HELPING:
                may_go_further |= _is_plain(candidate)
            trial = self._trials.run(candidate.edit, self._inputs, may_go_further)
            if trial.effect is Effect.NONE:
                if trial.nearness is not None:
                    self._nearness[candidate.edit] = trial.nearness
                continue
            if self._goes_too_far(candidate):
                continue
            if trial.effect is not Effect.FURTHER or not self._is_a_quick_wrong_value:
                tries -= WHOLE_TASK if trial.inputs.is_progress else RELOAD
            outcome = Outcome(candidate, trial)
            self._outcomes[candidate.edit] = outcome
            if trial.is_complete and not trial.inputs.wrong:
                if not self._is_a_mask(candidate):
                    yield candidate
            elif self._is_a_step(outcome):
                self._steps.append(outcome)
                if self._inputs.call or _is_plain(candidate):
                    tries = min(tries, TRIES_AFTER_A_STEP)

    def _goes_too_far(self, candidate: Candidate) -> bool:
        """Whether it turns `- 1` into `+ 1`, or the opposite, where to leave it out is enough."""
        change, site = candidate
        if change.kind != "wrong-operator" or not isinstance(change.node, ast.BinOp):
            return False
        edit = candidate.edit._replace(text=site.text(change.node.left))
        is_one = getattr(change.node.right, "value", None) == 1
        return is_one and self._trials.passes(edit, self._evidence.check.id)

    def _is_a_step(self, outcome: Outcome) -> bool:
        """Whether an edit that leaves something wrong mends a fault, and is no lucky accident."""
        candidate, trial = outcome
        if trial.broken or switches_code_off(candidate):
            return False
        change, call, inputs = candidate.change, self._inputs.call, trial.inputs
        # Any code gets half of them right if the answer is True or False.
        is_yes_or_no = self._inputs.rows and type(self._inputs.rows[0].right) is bool
        is_progress = inputs.is_progress and not (is_yes_or_no and 4 * inputs.left > inputs.mended)
        if trial.is_complete:
            is_enough = is_progress or (change.kind == "boundary" and not inputs.spoilt)
            return is_enough and not self._is_a_mask(candidate)
        if not call:
            return self._is_a_methods_step(candidate, trial)
        if inputs.spoilt or not self._evidence.is_wrong_value or call.is_tiny:
            return False  # many edits get past an error, or fit a list of one item
        if change.kind == "boundary":
            return True
        if trial.effect is Effect.FURTHER or change.kind in GETTING_ROUND:
            return False
        if self._inputs.rows:
            is_a_loop = isinstance(change.node, ast.For | ast.While) and change.kind in MOVING
            if is_yes_or_no or is_a_loop or change.kind in NEEDING_PROOF:
                return not inputs.left
            return is_progress and (
                change.kind == "once-for-every-pass" or 3 * inputs.left <= inputs.mended
            )
        mends_most = 2 * len(trial.failing) <= len(self._trials.failed)
        return mends_most and candidate.is_towards_the_reference

    def _only_ends_the_loop(self, candidate: Candidate) -> bool:
        """Any endless loop ends once it is an `if`, which shows nothing unless all then passes."""
        change = candidate.change
        is_an_if = change.kind == "wrong-keyword" and isinstance(change.node, ast.While)
        return is_an_if and self._evidence.failure.timed_out and not self._mends(candidate.edit)

    def _is_borne_out(self, candidate: Candidate) -> bool:
        """A piece that is taken from the reference agrees with it anyway, which proves nothing."""
        if self._inputs.call or not _is_plain(candidate):
            return False
        return is_as_the_reference(candidate, self._evidence)

    def _is_a_methods_step(self, candidate: Candidate, trial: Trial) -> bool:
        """With no further inputs to try, the reference's code is the second witness."""
        evidence, kind = self._evidence, candidate.change.kind
        if kind in CONVERTING and trial.effect is Effect.FURTHER and not evidence.is_wrong_value:
            return False  # a value of another kind may only take the code round the failing line
        is_plausible = False
        if trial.effect is Effect.CHECK and evidence.is_wrong_value:
            mends_several = len(self._trials.failed) - len(trial.failing) > 1
            is_plausible = mends_several and _is_plain(candidate) and kind not in PAST_AN_ERROR
            is_plausible |= kind in SELDOM_BY_CHANCE or is_as_the_reference(candidate, evidence)
            is_plausible |= takes_the_references_word(candidate, evidence)
            if kind in RENAMING:
                is_plausible |= candidate.is_towards_the_reference or _is_a_mix_up(candidate)
            elif kind not in GETTING_ROUND:
                is_plausible |= candidate.is_towards_the_reference
        is_plausible = is_plausible or self._is_borne_out(candidate)
        return is_plausible and not is_an_accident(candidate, evidence)

    def _is_a_mask(self, candidate: Candidate) -> bool:
        """Whether it passes the checks by getting round the fault. If so, it is kept in reserve."""
        if switches_code_off(candidate) or does_it_all(candidate, self._mends):
            self._masks.append(Repair(candidate.edit, None))
        elif candidate.change.kind not in SETTLING and self._inputs.settles_a_test(candidate.edit):
            self._masks.append(Repair(candidate.edit, None))
        elif not self._inputs.rows and is_an_accident(candidate, self._evidence):
            self._masks.append(Repair(candidate.edit, None))
        elif first := doubled(candidate, self._mends):
            self._masks.append(Repair(candidate.edit, told_of(first, candidate.site)))
        else:
            return False
        return True

    def _best(self, found: Candidate, waiting: list[Candidate]) -> Candidate:
        """The edit that was found first, or one that explains the fault better."""
        removal = next(
            self._mending(self._rivals.removals(found, waiting), TRIES_TO_DO_BETTER), None
        )
        found = removal or found
        if surer := next(
            self._mending(self._rivals.surer(found, waiting), TRIES_TO_DO_BETTER), None
        ):
            return surer
        is_plain = removal or clarity(found) == WORD_OR_SIGN or self._rivals.is_needless(found)
        later = self._mends_later
        # An edit to the true cause mends the later task too, unless that has a fault of its own.
        is_beatable = later is not None and not later(found.edit)
        if is_plain and not is_beatable:
            return found
        beside, upstream, others = self._rivals.exact(found, waiting)

        def is_clearer(rival: Candidate) -> bool:
            is_at_source = rival in upstream and found.change.kind in CONVERTING
            return not is_plain and clarity(rival) + is_at_source > clarity(found)

        rivals = [each for each in (*beside, *upstream, *others) if is_beatable or is_clearer(each)]
        clearer = None
        for rival in self._mending(rivals, TRIES_TO_DO_BETTER):
            if later is None or later(rival.edit):
                return rival
            if is_beatable and is_clearer(rival):
                clearer = clearer or rival
        return clearer or found


def _what_is_left(outcome: Outcome) -> tuple[int, ...]:
    candidate, trial = outcome
    return (
        trial.inputs.left,
        len(trial.failing),
        trial.inputs.wrong,
        -trial.reached,
        -clarity(candidate),
    )


def _is_a_mix_up(candidate: Candidate) -> bool:
    """Whether one of two like things is used for the other, such as `first` for `second`."""
    change, site = candidate
    names = site.tree.text(change.node), change.text
    if all(name in site.variables for name in names):
        stores = {n.id: site.tree.parent[n] for n in site.tree.names(site.node, stored=True)}
        return len({type(getattr(stores.get(name), "value", None)) for name in names}) == 1
    return all(name.startswith("self.") and name in site.tree.text(site.node) for name in names)


def _is_any_attribute(candidate: Candidate) -> bool:
    """In place of another object's. One of an object's many may hold the right number by chance."""
    change = candidate.change
    return change.kind == "wrong-name" and type(change.node) is ast.Attribute and "." in change.text


def _is_plain(candidate: Candidate) -> bool:
    """Whether it is a slip that is plain enough to be named as one of two."""
    return clarity(candidate) >= ONE_MORE_STEP or is_removal(candidate)
